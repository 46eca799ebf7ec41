"""Trains a variant's network on the games that it plays itself, and writes it to its file.

It goes on from the weights in the file, if there is one. The method is TD(λ) on the boards that
the search chooses: each learns the value of those that came after it, and at last the result.

With --steering it tunes the beam's hand-made costs instead, and prints them for weights.py.
"""

import argparse
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.games import strict_rules
from kabal.games.weights import Beam, HintWeights
from kabal.solver.back_end import zeroed
from kabal.solver.general.board import MOST_CARDS, STOCK, Board, board_of
from kabal.solver.general.features import Features, describe
from kabal.solver.general.game import Game, game_of
from kabal.solver.general.hint_costs import HintCosts, hint_costs_of
from kabal.solver.general.lookahead import CHOICE, new_room, play_on
from kabal.solver.general.network import (
    FROM_PILES,
    PILES_OUT,
    ROWS,
    STEPS,
    TABLE_OUT,
    TRUST,
    UNITS,
    Network,
    file_of,
    network_of,
    no_network,
    steering_of,
)
from kabal.solver.jit import copy, entry

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]

_FIRST_DEAL = 10**9
_BEAM, _STEERED = Beam(10, 5), Beam(24, 6)
_LAMBDA = 0.7
_GAMES_A_STEP, _BATCH, _REMEMBERED = 3, 16, 10_000
_RATES, _DECAY, _AVERAGING = (0.002, 0.0005), 0.05, 0.01
_LEAST_TRUST = 1e-9
"""A new network is shown the boards, but leaves the choice to the hand-made costs."""
_APPRENTICESHIP = 3000
_REPORT = 1500


class Played(NamedTuple):
    """The features of a game's chosen boards. A part is one pile of a board, or its table."""

    parts: Integers
    rows: Integers
    amounts: Floats
    stages: Integers
    must_draw: Integers
    won: bool


@entry
def _describe(game: Game, board: Board, features: Features) -> None:
    describe(game, board, features)


def played(rules: Rules, number: int, network: Network) -> Played:
    """Play a deal, and keep the board that each plan aimed at."""
    game, room = game_of(rules), new_room(_BEAM.width)
    costs = hint_costs_of(rules, steering_of(rules))
    board, features = board_of(Deal.numbered(rules, number).start()), room.features
    sizes, rows, amounts, stages, must_draw = [], [], [], [], []
    while _has_unseen(board):
        if not play_on(game, costs, network, board, *room, *_BEAM, 1):
            break
        _describe(game, room.boards[CHOICE], features)
        sizes.append(np.diff([0, *features.ends[: features.piles], features.count]))
        rows.append(np.array(features.rows)[: features.count].copy())
        amounts.append(np.array(features.amounts)[: features.count].copy())
        stages.append(features.stage)
        must_draw.append(features.must_draw)
    else:
        play_on(game, costs, no_network(), board, *room, *_BEAM, MOST_CARDS)
    parts = np.repeat(np.arange(np.size(sizes)), np.ravel(sizes))
    listed = np.concatenate(rows), np.concatenate(amounts), np.array(stages), np.array(must_draw)
    return Played(parts, *listed, won=not any(board.size))


def judged(weights: Floats, game: Played) -> tuple[Floats, Floats]:
    """Return the boards' log-odds, and the direction in which the weights should change."""
    count, is_linear = len(game.stages), np.arange(UNITS) == 0
    terms = weights[game.rows].T * game.amounts
    sums = np.stack([np.bincount(game.parts, unit) for unit in terms], 1).reshape(count, -1, UNITS)
    is_pile_on = (sums[:, :-1] > 0) | is_linear
    piles = (sums[:, :-1] * is_pile_on).sum(1)
    table = sums[:, -1] + piles @ weights[FROM_PILES:PILES_OUT]
    is_table_on = (table > 0) | is_linear
    table *= is_table_on
    setting = np.eye(TABLE_OUT - PILES_OUT)[2 + game.stages]
    setting[:, 0], setting[:, 1] = 1, game.must_draw
    piles_say, table_say = setting @ weights[PILES_OUT:TABLE_OUT], setting @ weights[TABLE_OUT:]
    log_odds = (piles_say * piles + table_say * table).sum(1)

    errors = _errors(1 / (1 + np.exp(-log_odds)), game.won)[:, None]
    by_table = errors * table_say * is_table_on
    by_piles = errors * piles_say + by_table @ weights[FROM_PILES:PILES_OUT].T
    by_sums = np.concatenate([by_piles[:, None] * is_pile_on, by_table[:, None]], 1)
    terms = by_sums.reshape(-1, UNITS)[game.parts].T * game.amounts
    by_features = np.stack([np.bincount(game.rows, unit, FROM_PILES) for unit in terms], 1)
    by_outputs = setting.T @ (errors * piles), setting.T @ (errors * table)
    return log_odds, np.concatenate([by_features, piles.T @ by_table, *by_outputs])


def _errors(chances: Floats, won: bool) -> Floats:
    """Compare each chance with its λ-return. An error counts for more where luck counts less."""
    errors, target = np.empty_like(chances), float(won)
    for index in reversed(range(len(chances))):
        errors[index] = target - chances[index]
        target -= (1 - _LAMBDA) * errors[index]
    return errors * (4 * chances * (1 - chances) + 0.02) ** -0.4


def _first_weights(chooser: np.random.Generator) -> Floats:
    weights = chooser.uniform(-0.03, 0.03, (ROWS, UNITS))
    weights[:, 0] = weights[PILES_OUT:] = 0
    weights[PILES_OUT] = weights[TABLE_OUT] = [0.5, *np.resize([0.3, -0.3], UNITS - 1)]
    return weights


def trained(rules: Rules, numbers: Sequence[int]) -> Floats:
    """Take Adam's steps on new and remembered games. A running mean of the weights plays."""
    chooser, network, known = np.random.default_rng(numbers[0]), zeroed(Network), network_of(rules)
    weights = np.array(known.weights) if known.trust else _first_weights(chooser)
    mean, drift, spread = np.asarray(network.weights), 0 * weights, 0 * weights
    mean[:] = weights
    games: deque[Played] = deque(maxlen=_REMEMBERED)
    for count, number in enumerate(numbers, 1):
        network.trust = TRUST if known.trust or count > _APPRENTICESHIP else _LEAST_TRUST
        games.append(played(rules, number, network))
        step, waiting = divmod(count, _GAMES_A_STEP)
        if not waiting:
            batch = [*range(-_GAMES_A_STEP, 0), *chooser.integers(len(games), size=_BATCH)][:_BATCH]
            slope = sum(judged(weights, games[index])[1] for index in batch)
            drift += 0.1 * (slope - drift)
            spread += 0.002 * (slope**2 - spread)
            rate = np.interp(count, (0, len(numbers)), _RATES) * min(step / 50, 1)
            size = np.sqrt(spread / (1 - 0.998**step)) + 0.02
            weights += rate * (drift / size - _DECAY * weights)
            mean += _AVERAGING * (weights - mean)
        if count % _REPORT == 0:
            wins = sum(game.won for game in list(games)[-_REPORT:])
            print(f"{count} games, {wins / _REPORT:.1%} of the latest won", flush=True)
    # The rows of features that never occur would only take up room.
    is_used = np.arange(ROWS) >= FROM_PILES
    for game in games:
        is_used[game.rows] = True
    return np.array(mean * is_used[:, None])


def steering(rules: Rules, numbers: Sequence[int]) -> HintWeights:
    """Perturb all the costs at once, and lean to the side whose choices the network likes more."""
    game, network, room = game_of(rules), network_of(rules), new_room(_STEERED.width)
    chooser, values = np.random.default_rng(numbers[0]), np.array(steering_of(rules), float)
    spans, leads = abs(values) / 4, []

    def chance_after(board: Board, costs: HintCosts) -> float:
        size = play_on(game, costs, network, board, *room, *_STEERED, 1)
        return float(size and (1 + np.tanh(room.state.choice_log_odds / 2)) / 2)

    trial = zeroed(Board)
    for count, number in enumerate(numbers):
        nudge = spans * chooser.choice((-1, 1), len(spans))
        up, down = (hint_costs_of(rules, HintWeights(*values + by)) for by in (nudge, -nudge))
        board, lead = board_of(Deal.numbered(rules, number).start()), 0.0
        while _has_unseen(board):
            copy(board, trial)
            lead += (chance := chance_after(board, up)) - chance_after(trial, down)
            if not chance:
                break
        leads.append(lead)
        usual = np.sqrt(np.mean(np.square(leads[-100:]))) + 1e-9
        values += nudge * np.clip(lead / usual, -2, 2) * 0.12 * (1 - 0.8 * count / len(numbers))
    return HintWeights(*(float(f"{value:.3g}") for value in values))


def _has_unseen(board: Board) -> bool:
    return any(board.hidden) or board.waste < board.size[STOCK]


def main() -> None:
    """Train one variant."""
    variants = {
        each.key: each for each in strict_rules() if len(each.suits) == 8 and not each.redeal
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=variants)
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--first", type=int, default=_FIRST_DEAL, help="the first deal's number")
    parser.add_argument("--steering", action="store_true", help="1,000 games are enough for that")
    asked = parser.parse_args()
    rules, numbers = variants[asked.variant], range(asked.first, asked.first + asked.games)
    if asked.steering:
        print(steering(rules, numbers))
        return
    steps = np.clip(np.round(trained(rules, numbers) * STEPS), -127, 127).astype(np.int8)
    Path(str(file_of(rules))).write_bytes(steps.tobytes())


if __name__ == "__main__":
    main()
