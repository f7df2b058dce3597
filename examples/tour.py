"""The main job of each of the three packages, on built-in data."""

from boss_scenarios import Loadout, fight
from dungeon import Game, builtin_map
from minicon_sim import Match, builtin_roster, narrate, play

print("== boss_scenarios: what does Ridley cost? ==\n")
loadout = Loadout(["Varia", "Gravity", "Morph"], supers=30, energy_tanks=4)
print(fight("Ridley", loadout))

print("\n== minicon_sim: who wins this match? ==\n")
roster = builtin_roster()
print(narrate(play(Match(roster.lineup("Cinder,Pipit"), roster.lineup("Voltmoth")))))

print("\n== dungeon: build a bow on the first map ==\n")
game = Game(builtin_map("first-steps"), seed=1)
print(*game.play("right,right,right,right,right,build:bow"), sep="\n")
print(game)
