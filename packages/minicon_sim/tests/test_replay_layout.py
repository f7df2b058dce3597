"""The replay page fits each screen and can be read on it, in a real browser."""

import attrs
import pytest
from minicon_builders import con, duel, summon

from minicon_sim import Match, builtin_roster, play

ROSTER = builtin_roster()
FIVE = Match(
    ROSTER.lineup("Cinder,Mossback,Drizzle,Voltmoth,Pipit"),
    ROSTER.lineup("Gravel,Kelpie,Flicker,Rumble,Squall"),
)
LONG_NAMES = [
    "Thunderous Guardian of the North I",
    "Thunderous Guardian of the North II",
    "Thunderous Guardian of the South",
    "Supercalifragilistic_variant_01_of_many_more",
    "Supercalifragilistic_variant_02_of_many_more",
]
LONG = Match(
    [
        attrs.evolve(each, name=name, health=each.health + 500)
        for each, name in zip(FIVE.attacker.lineup, LONG_NAMES, strict=True)
    ],
    FIVE.defender.lineup,
)
PLAYERS = ("xX_the_mighty_dragon_2004_Xx", "Maximiliana von Hohenzollern")
SCREENS = [(360, 667), (375, 667), (390, 667), (844, 390), (667, 375), (1366, 650)]
# The elements that are not whole on the screen, or that a scrolling box around them cuts.
HIDDEN = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const box = each.getBoundingClientRect();
    const frame = (each.closest('#arena') ?? document.body).getBoundingClientRect();
    return box.left < frame.left - 1 || box.right > Math.min(frame.right, innerWidth) + 1
        || box.top < frame.top - 1 || box.bottom > Math.min(frame.bottom, innerHeight) + 1;
}).map((each) => each.id || each.textContent)"""
CUT = """(selector) => [...document.querySelectorAll(selector)].filter((each) =>
    each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1
).map((each) => each.textContent)"""
# The least contrast, as WCAG measures it, between any text and the colour behind it.
CONTRAST = """() => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
    const paint = (colour, opacity) => {
        Object.assign(pen, {fillStyle: colour, globalAlpha: opacity}).fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((value) =>
            value < 11 ? value / 3295 : ((value / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const texts = [...document.querySelectorAll('main *')].filter((each) => each.checkVisibility()
        && [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()));
    return Math.min(...texts.map((text) => {
        const layers = [];
        for (let at = text; at; at = at.parentElement) layers.unshift(getComputedStyle(at));
        let opacity = 1, behind;
        for (const layer of layers) behind = paint(layer.backgroundColor, opacity *= layer.opacity);
        const ink = paint(layers.at(-1).color, opacity);
        return Math.max(ink / behind, behind / ink);
    }));
}"""
# At any step, each badge that leaves its card or lies over another part of it.
OVERLAPS = """() => Array.from({length: END}, (_, step) => {
    go(step);
    const box = (each) => each.getBoundingClientRect();
    return [...document.querySelectorAll('.change, .shield')].flatMap((badge) => {
        const [a, card] = [box(badge), badge.closest('.card')], frame = box(card);
        const parts = card.querySelectorAll('.top > *, .bar, .numbers b, .base, .perks, .change');
        const covered = [...parts].filter((part) => part !== badge).map(box).some((b) =>
            Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5);
        const outside = a.top < frame.top || a.bottom > frame.bottom || a.right > frame.right;
        return a.width && (covered || outside) ? [`${step}: ${badge.textContent}`] : [];
    });
}).flat()"""
# Every kind of badge, and a dead card that is neither sender nor receiver.
BUSY = duel(
    [
        con(500, 120, "start shield 250 all 1", summon("dead", con(90, 10))),
        con(1200, 140, "start attack_buff 100 0", "hurt heal 10 0"),
    ],
    [con(900, 480, "start attack_debuff 100 last", "start shield 1000 0 1")],
    rounds=4,
)


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_all_text_can_be_read_and_a_dead_cards_too(show, scheme):
    page = show(play(BUSY))
    page.emulate_media(color_scheme=scheme)
    every_step = f"Array.from({{length: END + 1}}, (_, step) => (go(step), ({CONTRAST})()))"
    assert min(page.evaluate(every_step)) >= 4.5
    assert page.locator(".card.dead").count() == 2


@pytest.mark.parametrize("screen", [(1280, 800), (390, 844), (360, 667), (844, 390)], ids=str)
def test_no_badge_covers_anything(show, screen):
    assert show(play(BUSY), screen).evaluate(OVERLAPS) == []


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS, ids=str)
@pytest.mark.parametrize(
    "match", [pytest.param(FIVE, marks=pytest.mark.slow), LONG], ids=["short names", "long names"]
)
def test_five_a_side_fits_from_the_lineups_to_the_result(show, match, screen):
    title = "Match 12, {} attacks {}".format(*PLAYERS)
    page = show(play(match), screen, title=title, players=PLAYERS)
    for key in ["Home", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft", "End"]:
        page.keyboard.press(key)
        assert page.evaluate(HIDDEN, ".card, .player, #caption, footer :is(button, select)") == []
        assert page.evaluate(CUT, "html, #arena, #caption, .player") == []
    boxes = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    widths = {round(box["width"]) for box in page.eval_on_selector_all(".card", boxes)}
    assert len(widths) == 1
    assert widths.pop() > 150
    controls = page.locator("button:visible, select, input").evaluate_all(boxes)
    assert min(min(box["width"], box["height"]) for box in controls) >= 44


def test_names_that_begin_alike_show_where_they_differ(show):
    names = [*LONG_NAMES, "Charmander", "Charmeleon"]
    page = show(play(duel([con(9, 1, name=name) for name in names], [con(30, 6)])), (360, 667))
    shown = page.eval_on_selector_all(
        "#attacker .name",
        """(names) => names.map((name) => [...name.children].map((part) => {
            const [text, range] = [part.firstChild, new Range()];
            const cut = part.scrollWidth > part.clientWidth;
            // An ellipsis covers the last 13 pixels.
            const edge = part.getBoundingClientRect().right - (cut ? 13 : -1);
            range.selectNodeContents(text);
            while (range.getBoundingClientRect().right > edge)
                range.setEnd(text, range.endOffset - 1);
            return range + (cut ? '~' : '');
        }).join(''))""",
    )
    for text, telling in zip(shown, ["~I", "~II", "South", "_01", "_02"], strict=False):
        assert telling in text
    assert len(set(shown)) == len(names)
    assert shown[5:] == names[5:]


def test_a_long_lineup_shows_its_first_survivor_at_the_result(show):
    page = show(play(duel([con(1, 1)] * 20 + [con(99, 99)], [con(50, 1)], rounds=30)), (360, 667))
    assert page.evaluate(HIDDEN, ".card:not(.dead)") != []
    page.keyboard.press("End")
    assert page.locator(".card:not(.dead)").count() == 1
    assert page.evaluate(HIDDEN, ".card:not(.dead), #caption, footer") == []
