// When a row of a skin counts.
//
// LR2 reads a skin anew for each chart and each set of options, and one static file has to stand
// for all of those readings. So a `When` is a set of readings, kept as a reduced decision diagram:
// equal sets are the same pointer, and "under 900 or under 901" is known to be always.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct When When;
extern const When *const ALWAYS;
extern const When *const NEVER;

// Owns every `When`.
typedef struct Logic Logic;

Logic *logic_new(void);
void logic_free(Logic *logic);

// Counts work. Past LIMIT_LR2_STEPS it returns false, and the functions below give up quickly
// with answers that mean nothing.
bool logic_spend(Logic *logic, size_t steps);

// Adds something that has exactly one of several values, and returns its number. `tests` are
// conditions in our language, one for each value, and end with NULL. A live one cannot be in #IF.
int logic_add_variable(Logic *logic, const char *const *tests, bool is_live);

const When *when_is(Logic *logic, int variable, int value);
const When *when_and(Logic *logic, const When *a, const When *b);
const When *when_or(Logic *logic, const When *a, const When *b);
const When *when_without(Logic *logic, const When *a, const When *b);

// Where `when` holds for some values of the live variables.
const When *when_at_load(Logic *logic, const When *when);

// A simpler one that agrees with `when` wherever `known` holds.
const When *when_given(Logic *logic, const When *when, const When *known);

// In our language, with `joiner` between the parts that must all hold.
char *when_text(Logic *logic, const When *when, const char *joiner);

// The opposite of a condition in our language.
char *lr2_test_negated(const char *test);

// A number that differs between readings is a GArray of these, whose `when`s do not overlap.
typedef struct {
    const When *when;
    int value;
} Case;

GArray *lr2_cases_new(const When *when, int value);
void lr2_cases_set(Logic *logic, GArray *cases, const When *when, int value);
