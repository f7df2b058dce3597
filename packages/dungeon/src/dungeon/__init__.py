"""The Dungeon Mania grid game, for level designers, front ends and bots."""
