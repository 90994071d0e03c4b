"""Play between two machines. Only `udp` and `discovery` use a socket or read the time.

To read it, start with `peer`, which joins `lobby`, `link`, `clock` and `rollback`.
"""
