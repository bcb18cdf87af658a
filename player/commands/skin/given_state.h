// The state that `skin eval` is given on its command line.
#pragma once

#include "commands/command.h"
#include "skin/scene.h"

typedef struct GivenState GivenState;

GivenState *given_state_new(void);
void given_state_free(GivenState *given);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GivenState, given_state_free)

// Takes the arguments of --timer (SKIN_TIMER), --on (SKIN_FLAG) or --value (SKIN_NUMBER), which may
// be NULL. False after reporting wrong usage.
bool given_state_read(GivenState *given, const Invocation *invocation, SkinNameKind kind,
                      char **arguments);

// `scene` with the given names that it lacks, of which it warns, so that any of them can be tried.
// Call it once; the result lasts as long as `given`.
const SkinScene *given_state_extend(GivenState *given, const SkinScene *scene);

// The values for that scene. What was not given is off.
const SkinValue *given_state_values(const GivenState *given);
