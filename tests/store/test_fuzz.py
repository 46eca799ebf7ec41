"""No input makes the server fail: not by the OpenAPI document, nor through a parser."""

import json
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import kabal
from kabal.app import export_file
from kabal.engine.errors import KabalError
from tests.support.api import Tab

pytestmark = pytest.mark.slow

quick = settings(max_examples=40, suppress_health_check=list(HealthCheck))

CARDS = list(map(str, kabal.deal("klondike", 1).deal.cards))
texts = st.text(st.characters() | st.sampled_from("\0\ud800;:-, #0123456789tfwTAS♠"), max_size=30)
deals = texts | st.lists(st.sampled_from(CARDS) | texts, max_size=60).map(" ".join)
moves = texts | st.from_regex(r"[swft][0-9]{0,3}-[swft][0-9]{0,3}(:[0-9]{1,3})?", fullmatch=True)
scalars = st.none() | st.booleans() | st.integers() | st.just(2**53 - 1) | st.floats() | moves
values = st.recursive(scalars, lambda part: st.lists(part) | st.dictionaries(texts, part))


@pytest.fixture(scope="module")
def player(app):
    tab = Tab.opened(app)
    tab.win()
    return tab


@pytest.fixture(scope="module")
def exported(player):
    return player.export()


def test_schemathesis_finds_no_server_error(app):
    tab = Tab(app)
    schema = schemathesis.openapi.from_dict(app.openapi())
    modes = list(schemathesis.GenerationMode)
    operations = [each.ok() for each in schema.get_all_operations()]
    assert len(operations) > 15
    for operation in operations:
        state = tab.open("deal=1")["state"]

        @settings(quick, max_examples=12, phases=[Phase.generate])
        @given(st.one_of([operation.as_strategy(mode) for mode in modes]), st.booleans())
        def check(case, aimed):
            if aimed and isinstance(case.body, dict):
                # A random id would be turned away before anything else is looked at.
                real = {"game_id": state["id"], "replaces": state["id"], "revision": 0}  # noqa: B023
                case.body |= {key: real[key] for key in real.keys() & case.body.keys()}
            response = tab.http.request(
                case.method,
                case.formatted_path,
                params=case.query and {key: str(value) for key, value in case.query.items()},
                content=json.dumps(case.body, default=str),
                headers={"content-type": "application/json"},
            )
            assert response.status_code < 500, response.text

        check()


def posted(tab, path, body):
    headers = {"content-type": "application/json"}
    return tab.http.post(f"/api/{path}", content=json.dumps(body), headers=headers)


@quick
@given(st.sampled_from(["deal", "cards", "day", "draw"]), deals)
def test_any_link_is_dealt_or_refused(player, name, text):
    assert posted(player, "klondike/open", {"query": f"{name}={text}"}).status_code < 500
    with suppress(KabalError):
        assert len(kabal.deal("klondike", text).deal.cards) == 52


@quick
@given(moves)
def test_any_move_is_played_or_refused(player, text):
    player.open("deal=1")
    batch = player.batch({"action": "move", "move": text})
    assert posted(player, "klondike/commands", batch).status_code in {200, 422}


def places_in(tree):
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else []
    for key in keys:
        yield tree, key
        yield from places_in(tree[key])


@settings(quick, max_examples=150)
@given(st.data(), values)
def test_any_change_to_an_export_is_imported_or_refused(app, exported, draws, value):
    file = json.loads(exported)
    holder, key = draws.draw(st.sampled_from(list(places_in(file))))
    holder[key] = value
    tab = Tab(app)
    response = tab.import_(json.dumps(file))
    assert response.status_code in {200, 400}
    if response.status_code == 200:
        assert tab.open()["messages"] == []
        assert tab.figures("played") in {"0", "1"}
        tab.play("draw")
        tab.ask("new", replaces=tab.state["id"])
        again = tab.export()
        assert json.loads(again)["damaged"] == []
        assert Tab(app).import_(again).status_code == 200


@quick
@given(st.binary(max_size=200))
def test_stray_bytes_are_no_export(content):
    with pytest.raises(KabalError):
        export_file.parse(content)
