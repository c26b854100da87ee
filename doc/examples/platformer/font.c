#include "font.h"

#include <string.h>

enum { GLYPH_HEIGHT = 8, SPACE_WIDTH = 2 };

/* Each glyph is followed by a blank column. */
static const struct strip {
    const char *characters;
    const char *art;
} strips[] = {
    // clang-format off
    {"ABCDEFGHIJKLM",
     ".##. ###. .##. ###. #### #### .##. #..# ### ..## #..# #... #...# "
     "#..# #..# #..# #..# #... #... #..# #..# .#. ...# #..# #... ##.## "
     "#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... #.#.# "
     "#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.# "
     "#..# #..# #... #..# #... #... #..# #..# .#. ...# #.#. #... #...# "
     "#..# #..# #..# #..# #... #... #..# #..# .#. #..# #..# #... #...# "
     "#..# ###. .##. ###. #### #... .### #..# ### .##. #..# #### #...# "
     ".... .... .... .... .... .... .... .... ... .... .... .... ..... "},
    {"NOPQRSTUVWXYZ",
     "#...# .##. ###. .##. ###. .### ##### #..# #...# #...# #...# #...# #### "
     "##..# #..# #..# #..# #..# #... ..#.. #..# #...# #...# #...# #...# ...# "
     "##..# #..# #..# #..# #..# #... ..#.. #..# #...# #...# .#.#. .#.#. ..#. "
     "#.#.# #..# ###. #..# ###. .##. ..#.. #..# #...# #.#.# ..#.. ..#.. .#.. "
     "#..## #..# #... #..# #.#. ...# ..#.. #..# .#.#. #.#.# .#.#. ..#.. #... "
     "#..## #..# #... #.#. #..# ...# ..#.. #..# .#.#. ##.## #...# ..#.. #... "
     "#...# .##. #... .#.# #..# ###. ..#.. .##. ..#.. #...# #...# ..#.. #### "
     "..... .... .... .... .... .... ..... .... ..... ..... ..... ..... .... "},
    {"abcdefghijklm",
     ".... #... ... ...# .... .## .... #... # .# #... #. ..... "
     ".... #... ... ...# .... .#. .... #... . .. #... #. ..... "
     ".##. ###. .## .### .##. ### .### ###. # .# #..# #. ####. "
     "...# #..# #.. #..# #..# .#. #..# #..# # .# #.#. #. #.#.# "
     ".### #..# #.. #..# #### .#. #..# #..# # .# ##.. #. #.#.# "
     "#..# #..# #.. #..# #... .#. .### #..# # .# #.#. #. #.#.# "
     ".### ###. .## .### .### .#. ...# #..# # .# #..# .# #.#.# "
     ".... .... ... .... .... ... .##. .... . #. .... .. ..... "},
    {"nopqrstuvwxyz",
     ".... .... .... .... ... .... .#. .... ..... ..... .... .... .... "
     ".... .... .... .... ... .... .#. .... ..... ..... .... .... .... "
     "###. .##. ###. .### #.# .### ### #..# #...# #...# #..# #..# #### "
     "#..# #..# #..# #..# ##. #... .#. #..# #...# #.#.# #..# #..# ..#. "
     "#..# #..# #..# #..# #.. .##. .#. #..# .#.#. #.#.# .##. #..# .#.. "
     "#..# #..# ###. .### #.. ...# .#. #..# .#.#. #.#.# #..# .### #... "
     "#..# .##. #... ...# #.. ###. ..# .### ..#.. .#.#. #..# ...# #### "
     ".... .... #... ...# ... .... ... .... ..... ..... .... .##. .... "},
    {"0123456789.,:!-><()/",
     ".##. ..#. .##. ###. #..# #### .##. #### .##. .##. . .. . # ... ... ... .# #. ..# "
     "#..# .##. #..# ...# #..# #... #... ...# #..# #..# . .. . # ... ... ... #. .# ..# "
     "#.## ..#. ...# ...# #..# ###. #... ...# #..# #..# . .. # # ... #.. ..# #. .# .#. "
     "##.# ..#. ..#. .##. #### ...# ###. ..#. .##. .### . .. . # ... .#. .#. #. .# .#. "
     "#..# ..#. .#.. ...# ...# ...# #..# .#.. #..# ...# . .. . # ### ..# #.. #. .# .#. "
     "#..# ..#. #... ...# ...# #..# #..# .#.. #..# ...# . .. # . ... .#. .#. #. .# #.. "
     ".##. .### #### ###. ...# .##. .##. .#.. .##. .##. # .# . # ... #.. ..# .# #. #.. "
     ".... .... .... .... .... .... .... .... .... .... . #. . . ... ... ... .. .. ... "},
    // clang-format on
};

struct glyph {
    const char *art; /* its top left, or NULL for a space */
    int width;
    int stride;
};

static struct glyph glyph_of(char character)
{
    for (size_t i = 0; i < sizeof strips / sizeof strips[0]; i++) {
        const char *place = strchr(strips[i].characters, character);
        if (!place)
            continue;
        const char *art = strips[i].art;
        for (; place > strips[i].characters; place--)
            art += strcspn(art, " ") + 1;
        return (struct glyph){art, (int)strcspn(art, " "),
                              (int)strlen(strips[i].art) / GLYPH_HEIGHT};
    }
    return (struct glyph){.width = SPACE_WIDTH};
}

static int write_scaled(struct canvas *canvas, int x, int y, const char *text, uint32_t colour,
                        int scale)
{
    for (; *text; text++) {
        const struct glyph glyph = glyph_of(*text);
        for (int row = 0; glyph.art && row < GLYPH_HEIGHT; row++)
            for (int column = 0; column < glyph.width; column++)
                if (glyph.art[(row * glyph.stride) + column] == '#')
                    fill(canvas, x + (column * scale), y + (row * scale), scale, scale, colour);
        x += (glyph.width + 1) * scale;
    }
    return x;
}

int write_text(struct canvas *canvas, int x, int y, const char *text, uint32_t colour)
{
    return write_scaled(canvas, x, y, text, colour, 1);
}

void write_title(struct canvas *canvas, int x, int y, const char *text, uint32_t colour, int scale)
{
    const int left = x - (text_width(text) * scale / 2);
    write_scaled(canvas, left + 1, y + 1, text, INK, scale);
    write_scaled(canvas, left, y, text, colour, scale);
}

int text_width(const char *text)
{
    int width = 0;
    for (; *text; text++)
        width += glyph_of(*text).width + 1;
    return width;
}
