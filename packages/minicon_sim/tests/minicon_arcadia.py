"""The game server's real tables, and the way in which it reads them."""

import re

from minicon_databases import run_script, sql

# MariaDB takes the schema as it is. The others get every column and key, in their own words.
PORTABLE = {
    r"  INDEX .*\n": "",
    r",\n\)": "\n)",
    r"UNIQUE INDEX (\S+)": r"CONSTRAINT \1 UNIQUE",
    " unsigned": "",
    "longtext": "text",
    "`": '"',
}
SPELLINGS = {
    "mariadb": {},
    "sqlite": PORTABLE | {"bigint AUTO_INCREMENT": "INTEGER"},
    "postgres": PORTABLE | {"bigint AUTO_INCREMENT": "bigserial", "datetime": "timestamptz"},
}
WORLD = """
INSERT INTO characters (id, name) VALUES (1, 'Scout');
INSERT INTO regions (name, description) VALUES ('Shore', '');
INSERT INTO lootboxes (unlocks_id, region_id) SELECT m.id, r.id FROM minicons m, regions r;
UPDATE minicons SET description = 'About it', image_link = 'it.png';
UPDATE perks SET perk_name = perk_trigger, description = 'What it does';
INSERT INTO user_registrations (email, username) VALUES ('eve@example.org', 'eve');
"""


# Like the server's own joins, this never looks at `deleted_at`.
_LINEUP = """
SELECT m.name, o.health, o.attack, p.perk_trigger, p.effect, op.perk_value, t.target_val
FROM users u JOIN lineups l ON l.creator_id = u.id
JOIN owned_minicons o ON o.id = l.owned_minicon_id JOIN minicons m ON m.id = o.minicon_id
JOIN owned_perks op ON op.owned_minicon_id = o.id JOIN perks p ON p.id = op.perk_id
JOIN targets t ON t.perk_id = p.id
WHERE u.username = :name ORDER BY l.position_no, p.perk_trigger, op.id, t.id
"""
_EFFECTS = {"HEAL": "heal", "ATKBUFF": "attack_buff", "DMG": "damage", "ATKDEBUFF": "attack_debuff"}


def load_schema(engine, backend, reference):
    script = (reference / "minicon" / "arcadia-schema.sql").read_text()
    for pattern, spelling in SPELLINGS[backend].items():
        script = re.sub(pattern, spelling, script)
    run_script(engine, script)


def as_the_server_reads(engine, name):
    """A player's lineup, a row for each target of each perk."""
    rows = sql(engine, _LINEUP, name=name)
    return [(*row[:3], row[3].lower(), _EFFECTS[row[4]], *row[5:]) for row in rows]


def rows_of(lineup):
    """What `as_the_server_reads` should give for a lineup."""
    return [
        (each.name, each.health, each.attack, perk.trigger, perk.effect, perk.value, target)
        for each in lineup
        for perk in sorted(each.perks, key=lambda perk: perk.trigger)
        for target in perk.targets
    ]
