import aiohttp

from bot.playground import Faults, faults


def test_the_same_seed_gives_the_same_faults():
    def statuses(seed):
        plan = Faults(seed, rate_limited=0.1, error_before=0.1, error_after=0.1)
        drawn = [plan.draw("GET /", at_random=True) for _ in range(200)]
        return [fault and (fault.error.status, fault.after) for fault in drawn]

    assert statuses(1) == statuses(1) != statuses(2)
    assert {None, (429, False), (500, False), (500, True)} <= set(statuses(1))


async def test_discord_py_retries_an_injected_429(standin, guild, channel):
    standin.reset_traffic()
    standin.faults.fail_next("POST", 429)
    await channel.send("move")
    assert standin.traffic.statuses == {429: 1, 200: 1}
    assert (standin.traffic.counted, len(guild.channel.messages)) == (2, 1)


async def test_enforced_limits_hold_for_each_channel_and_in_all(standin, guild, monkeypatch):
    class Stopped:
        now = 1000.0
        monotonic = time = staticmethod(lambda: Stopped.now)

    monkeypatch.setattr(faults, "time", Stopped)
    standin.faults.enforce_limits = True
    url = f"{standin.api_url}/channels/{guild.channel.id}/messages"
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {standin.token}"}) as http:
        posts = [await http.post(url, json={"content": "x"}) for _ in range(6)]
        assert [post.status for post in posts] == [200] * 5 + [429]
        assert [post.headers["X-RateLimit-Remaining"] for post in posts] == list("432100")
        reads = [await http.get(url) for _ in range(45)]
        assert [read.status for read in reads] == [200] * 44 + [429]
        assert (await reads[-1].json())["global"]
        Stopped.now += 5
        assert (await http.post(url, json={"content": "x"})).status == 200
