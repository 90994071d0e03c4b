"""Keeps the tests off the network."""

import socket

import pytest


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Nothing is bound, announced, browsed, looked up or sent on any other interface."""

    def look_up(name):
        if name != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "tests know only 127.0.0.1")
        return name

    monkeypatch.setattr("pong.net.discovery.EVERYWHERE", "127.0.0.1")
    monkeypatch.setattr(socket, "gethostbyname", look_up)
