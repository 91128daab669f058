"""A picture function in a module of its own, so that another process can import it."""

import os


def own_pid(_number):
    return str(os.getpid()).encode()
