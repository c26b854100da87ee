/* Identifiers for C and C++, made from names in any script. No two are the same. */
#ifndef GENERATE_C_NAMES_H
#define GENERATE_C_NAMES_H

#include "generator.h"

int is_identifier_character(char c);

/* A name of the game's as C spells it: itself, if that is an identifier. Otherwise each other ASCII
 * character becomes `_`, each letter past ASCII becomes its code, as in `u8df3`, and a keyword gets
 * `_` at its end. Two names can give the same result. */
const char *as_identifier(generator *g, sli_span name);
/* The wanted identifier; or, if that is taken, it with `_2` or the like. */
const char *claim_in(generator *g, sli_names *taken, const char *wanted);

/* A new name at file scope: `hero_` and the words, which may be any text. */
const char *file_name(generator *g, const char *words);
/* Likewise for a constant: `HERO_STATE_WALL_SLIDE` for the kind "state" and the name "WallSlide".
 */
const char *constant_name(generator *g, const char *kind, const char *name);
/* `HERO_` and a word, for the few macros that the manual names. */
const char *macro_name(generator *g, const char *word);
/* What `$word` stands for in a format. */
const char *local_name(generator *g, sli_span word);

/* Sets the generator's `prefix` from its `stem`. */
void name_prefix(generator *g);
/* Names the game's functions, and fills in `states`, `events`, `variables` and `members`. */
void name_chart(generator *g);

#endif
