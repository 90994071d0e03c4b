"""Two players on two machines. Only `udp` and `discovery` know of sockets or clocks."""
