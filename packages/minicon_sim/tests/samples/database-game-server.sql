-- Tables in the shape that GORM gives the game server on MySQL: unsigned ids, nullable columns,
-- enums, and keys to tables that a match does not need. The rows are our own.
CREATE TABLE characters (<model>, image_url longtext);
CREATE TABLE minicon_types (<model>, name longtext, description longtext);
CREATE TABLE minicons (<model>, name longtext, base_health bigint unsigned,
  base_attack bigint unsigned, description longtext NOT NULL, image_link longtext,
  type_id bigint unsigned, FOREIGN KEY (type_id) REFERENCES minicon_types (id));
CREATE TABLE perks (<model>, perk_trigger enum('START','HURT','KILL','DEAD'),
  perk_name longtext NOT NULL, effect enum('HEAL','ATKBUFF','DMG','ATKDEBUFF'),
  description longtext, base_value bigint unsigned, minicon_id bigint unsigned,
  FOREIGN KEY (minicon_id) REFERENCES minicons (id));
CREATE TABLE targets (<model>, target_val bigint, perk_id bigint unsigned,
  FOREIGN KEY (perk_id) REFERENCES perks (id));
CREATE TABLE constants (<model>, name varchar(191) UNIQUE, value bigint);
CREATE TABLE users (<model>, username longtext, trophies bigint unsigned, xp bigint unsigned,
  user_registration_id bigint unsigned, character_id bigint unsigned,
  FOREIGN KEY (character_id) REFERENCES characters (id));
CREATE TABLE owned_minicons (<model>, health bigint unsigned, attack bigint unsigned,
  xp bigint unsigned, level bigint unsigned, owner_id bigint unsigned, minicon_id bigint unsigned,
  UNIQUE (owner_id, minicon_id), FOREIGN KEY (owner_id) REFERENCES users (id),
  FOREIGN KEY (minicon_id) REFERENCES minicons (id));
CREATE TABLE owned_perks (<model>, perk_value bigint unsigned, owned_minicon_id bigint unsigned,
  perk_id bigint unsigned, FOREIGN KEY (owned_minicon_id) REFERENCES owned_minicons (id),
  FOREIGN KEY (perk_id) REFERENCES perks (id));
CREATE TABLE lineups (<model>, position_no bigint unsigned, creator_id bigint unsigned,
  owned_minicon_id bigint unsigned, FOREIGN KEY (creator_id) REFERENCES users (id),
  FOREIGN KEY (owned_minicon_id) REFERENCES owned_minicons (id));
CREATE TABLE matchmaking_details (<model>, attacker_id bigint unsigned, defender_id bigint unsigned,
  attacker_line_up json, defender_line_up json, FOREIGN KEY (attacker_id) REFERENCES users (id),
  FOREIGN KEY (defender_id) REFERENCES users (id));
CREATE TABLE simulation_details (<model>, match_id bigint unsigned, simulation_log json,
  attacker_survivors bigint unsigned, defender_survivors bigint unsigned,
  FOREIGN KEY (match_id) REFERENCES matchmaking_details (id));
CREATE TABLE battle_results (<model>, match_id bigint unsigned, result bigint,
  winner_trophies bigint, loser_trophies bigint,
  FOREIGN KEY (match_id) REFERENCES matchmaking_details (id));

INSERT INTO characters (image_url) VALUES ('hat.png');
INSERT INTO minicon_types (name) VALUES ('WATER'), ('THUNDER'), ('NORMAL'), ('FIRE');
INSERT INTO minicons (name, base_health, base_attack, description, image_link, type_id)
  VALUES ('Ember', 9, 9, '', 'ember.png', 4), ('Tide', 8, 8, '', NULL, 1);
INSERT INTO perks (perk_trigger, perk_name, effect, base_value, minicon_id)
  VALUES ('DEAD', 'Last gasp', 'ATKDEBUFF', 1, 1), ('KILL', 'Gulp', 'HEAL', 1, 2);
INSERT INTO targets (target_val, perk_id) VALUES (1, 1), (0, 2), (0, 1);
INSERT INTO constants (name, value) VALUES ('daily_attack_limit', 40),
  ('type_multiplier_denominator', 100), ('type_multiplier_numerator', 150), ('unset', NULL);
INSERT INTO users (username, trophies, xp, character_id) VALUES ('ada', 1000, 5, 1), ('bo', NULL, NULL, NULL);
INSERT INTO owned_minicons (health, attack, xp, level, owner_id, minicon_id)
  VALUES (12, 9, 2000, 2, 1, 1), (10, 8, 2000, 2, 2, 2);
INSERT INTO owned_perks (perk_value, owned_minicon_id, perk_id) VALUES (20, 1, 1), (4, 2, 2);
INSERT INTO lineups (position_no, creator_id, owned_minicon_id) VALUES (1, 1, 1), (2, 1, NULL), (1, 2, 2);

-- Match 1 is as the server stores one: null for an empty stage, and a positive delta for a debuff
-- that stops at attack 1. Match 2 waits to be run, and so does match 3, which has no copies.
INSERT INTO matchmaking_details (created_at, attacker_id, defender_id, attacker_line_up, defender_line_up) VALUES
  ('2023-03-04 05:06:07.250', 1, 2,
   '[{"Name": "Ember", "Type": "FIRE", "Attack": 9, "Health": 12, "ImageURL": "ember.png"}]',
   '[{"Name": "Tide", "Type": "WATER", "Attack": 8, "Health": 10, "ImageURL": ""}]'),
  (NULL, 1, 2,
   '[{"Name": "Ember", "Type": "FIRE", "Attack": 9, "Health": 12, "ImageURL": "older.png"}]',
   '[{"Name": "Tide", "Type": "WATER", "Attack": 8, "Health": 10, "ImageURL": ""}]'),
  (NULL, 2, 1, NULL, NULL);
INSERT INTO simulation_details (match_id, simulation_log, attacker_survivors, defender_survivors) VALUES (1,
  '[{"HurtStage": null, "StartStage": null, "AttackStage": [
    [["ATTACK", "WATER", "ATTACK", "-1", "1", "-12"], ["ATTACK", "FIRE", "ATTACK", "1", "-1", "-6"]],
    [["ATKDEBUFF", "FIRE", "DEAD", "1", "-1", "7"]], [["HEAL", "WATER", "KILL", "-1", "-1", "4"]]]}]',
  0, 1);
INSERT INTO battle_results (match_id, result, winner_trophies, loser_trophies) VALUES (1, -1, 25, -22);
