"""Mad Tanen (マッド・タネン), a shiritori card game by 四等星."""
