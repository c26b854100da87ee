/* The map, which never changes. */
#ifndef PLATFORMER_LEVEL_H
#define PLATFORMER_LEVEL_H

enum { TILE = 16, LEVEL_COLUMNS = 176, LEVEL_ROWS = 19, WATER_LINE = (LEVEL_ROWS * TILE) - 20 };

enum {
    TILE_EMPTY = ' ',
    TILE_GROUND = '#',
    TILE_PLANK = '=',
    TILE_SPIKES = '^',
    TILE_SPRING = 'T',
    TILE_FLAG = 'F',
    TILE_TREE = 'Y',
    /* Where things start. */
    TILE_HERO = '@',
    TILE_SLIME = 's',
    TILE_BAT = 'b',
    TILE_COIN = 'o'
};

/* Beyond the map there is a wall to each side, and nothing above or below. */
char level_tile(int column, int row);
/* The tile that a point lies in. */
char level_at(float x, float y);

#endif
