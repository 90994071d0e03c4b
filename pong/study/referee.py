"""Plays bots' matches in other processes, so that a bot can fail in any way and only forfeit."""

import multiprocessing
import os
import random
import signal
import sys
from collections.abc import Generator, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import NamedTuple

from pong.match.court import INDEX, OTHER, SIDES, Side
from pong.match.match import Match
from pong.match.view import View
from pong.players.bot import Bot
from pong.players.player import Player
from pong.players.roster import make_player, source_of
from pong.players.user_code import CodeError
from pong.replay.file import save
from pong.replay.recorder import Recorder
from pong.settings.schema import Settings
from pong.study.pool import MOST_WORKERS
from pong.study.simulation import play
from pong.study.watchdog import NOBODY, Status, Watchdog, end_group, start_group

_SPAWN = multiprocessing.get_context("spawn")  # as on Windows and macOS


class Pairing(NamedTuple):
    names: tuple[str, str]
    players: tuple[str, str]  # as the command line gives them
    seed: int
    replay: Path | None = None  # where to save it


class Result(NamedTuple):
    pairing: Pairing
    winner: Side | None
    score: tuple[int, int] | None  # None if it was not played to its end
    forfeits: dict[Side, str]  # with the reason
    timed_out: bool = False

    @classmethod
    def forfeited(
        cls, pairing: Pairing, forfeits: dict[Side, str], *, timed_out: bool = False
    ) -> "Result":
        winner = OTHER[next(iter(forfeits))] if len(forfeits) == 1 else None
        return cls(pairing, winner, None, forfeits, timed_out)


def referee(
    pairings: Iterable[Pairing], settings: Settings, time_limit: float, workers: int
) -> Generator[Result, None, None]:
    """Results as they come in. Closing it, or an error, ends every process at once."""
    waiting, crew = iter(pairings), list[_Worker]()
    try:
        while True:
            idle = [worker for worker in crew if not worker.pairing]
            if (idle or len(crew) < min(workers, MOST_WORKERS)) and (due := next(waiting, None)):
                if not idle:
                    on_ctrl_c = signal.signal(signal.SIGINT, signal.SIG_IGN)  # it inherits this
                    try:
                        crew.append(_Worker(settings, time_limit))
                    finally:
                        signal.signal(signal.SIGINT, on_ctrl_c)
                (idle or crew)[-1].begin(due)
                continue
            busy = [worker for worker in crew if worker.pairing]
            if not busy:
                return
            # With a timeout, as a process that a bot forked can hold a dead worker's pipe open.
            wait([worker.pipe for worker in busy], timeout=0.5)
            for worker in busy:
                if result := worker.result():
                    if not worker.process.is_alive():
                        worker.stop()
                        crew.remove(worker)
                    yield result
    finally:
        for worker in crew:
            worker.stop()


class _Worker:
    """The parent's end of one process."""

    def __init__(self, settings: Settings, time_limit: float) -> None:
        self.pairing: Pairing | None = None
        self._status = _SPAWN.RawValue(Status, NOBODY)
        self.pipe, far_end = _SPAWN.Pipe()
        arguments = (far_end, self._status, settings, time_limit)
        self.process = _SPAWN.Process(target=_serve, args=arguments)
        self.process.start()
        far_end.close()

    def begin(self, pairing: Pairing) -> None:
        self.pairing = pairing
        with suppress(ConnectionError):  # it has died, which `result` will find
            self.pipe.send(pairing)

    def result(self) -> Result | None:
        """Of the match in hand, if that has come to an end."""
        if self.process.is_alive() and not wait([self.pipe], timeout=0):
            return None
        pairing, self.pairing, answer = self.pairing, None, None
        assert pairing
        with suppress(EOFError, ConnectionError):
            answer = self.pipe.recv() if self.pipe.poll() else None
        if isinstance(answer, Exception):
            raise answer
        return answer or self._explain_death(pairing)

    def stop(self) -> None:
        assert self.process.pid
        end_group(self.process.pid)
        self.process.kill()
        self.process.join()
        self.pipe.close()

    def _explain_death(self, pairing: Pairing) -> Result:
        self.process.join(timeout=1)
        self.process.kill()
        self.process.join()
        status, code = self._status, self.process.exitcode
        source = status.turn != NOBODY and source_of(pairing.players[status.turn])
        if not source:  # ended from outside, so nobody is to blame
            return Result.forfeited(pairing, {})
        timed_out = status.timed_out or code == -getattr(signal, "SIGPROF", -256)
        what = "it took too long" if timed_out else f"it ended its process, with status {code}"
        reason = str(source.fault(what, line=status.line))
        return Result.forfeited(pairing, {SIDES[status.turn]: reason}, timed_out=timed_out)


def _serve(pipe: "Connection", status: Status, settings: Settings, time_limit: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent does the stopping
    start_group()
    for stream in (0, 1, 2):  # nothing that a bot prints gets out, even from C
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the other cores have matches of their own
    watchdog, folder = Watchdog(status, time_limit), Path.cwd()
    try:
        while True:
            pipe.send(_play(pipe.recv(), settings, watchdog, folder))
    except EOFError:  # the parent has gone
        end_group(os.getpid())
    except Exception as error:
        pipe.send(error)


def _play(pairing: Pairing, settings: Settings, watchdog: Watchdog, folder: Path) -> Result:
    random.seed(pairing.seed)  # so that a bot which rolls dice repeats too
    players: list[Player] = []
    forfeits: dict[Side, str] = {}
    for side, name in zip(SIDES, pairing.players, strict=True):
        player = make_player(name, side, pairing.seed)
        if isinstance(player, Bot):
            player = _Timed(player, side, watchdog, forfeits)
            with suppress(CodeError):
                player.load()
            os.chdir(folder)  # or one bot could move the other's file out of reach
        players.append(player)
    if forfeits:
        return Result.forfeited(pairing, forfeits)

    match = Match(settings, pairing.seed)
    recorders = [Recorder(match, pairing.names)] if pairing.replay else []
    with suppress(CodeError):
        play(match, players[0], players[1], recorders)
    os.chdir(folder)
    if pairing.replay and match.tick:
        save(recorders[0].replay(), pairing.replay)
    if forfeits:
        return Result.forfeited(pairing, forfeits)
    return Result(pairing, match.winner, match.score, {})


class _Timed:
    """A bot under the watchdog's eye. If it fails, the reason goes into `forfeits`."""

    def __init__(self, bot: Bot, side: Side, watchdog: Watchdog, forfeits: dict[Side, str]) -> None:
        self._bot, self._side, self._watchdog, self._forfeits = bot, side, watchdog, forfeits
        self._index, self._path = INDEX[side], str(bot.source.path)

    def load(self) -> None:
        self._watchdog.begin(self._index, self._path, loading=True)
        try:
            self._bot.load()
        except BaseException as error:
            raise self._forfeit(error) from None
        finally:
            self._watchdog.end()

    def move(self, view: View, /) -> float:
        self._watchdog.begin(self._index, self._path)
        try:
            return self._bot.move(view)
        except BaseException as error:
            raise self._forfeit(error) from None
        finally:
            self._watchdog.end()

    def _forfeit(self, error: BaseException) -> CodeError:
        fault = error if isinstance(error, CodeError) else self._bot.source.blame(error)
        self._forfeits[self._side] = str(fault)
        return fault
