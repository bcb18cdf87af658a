// --timer, --on and --value: the state in which `skin eval` looks at a skin.
#pragma once

#include "commands/command.h"
#include "skin/scene.h"

typedef struct SkinStateFlags SkinStateFlags;

SkinStateFlags *skin_state_flags_new(void);
void skin_state_flags_free(SkinStateFlags *given);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SkinStateFlags, skin_state_flags_free)

// Takes the arguments of --timer (SKIN_TIMER), --on (SKIN_FLAG) or --value (SKIN_NUMBER), which may
// be NULL. False after reporting wrong usage.
bool skin_state_flags_read(SkinStateFlags *given, const Invocation *invocation, SkinNameKind kind,
                           char **arguments);

// `scene` with the given names that it lacks, of which it warns, so that any of them can be tried.
// Call it once; the result lasts as long as `given`.
const SkinScene *skin_state_flags_extend(SkinStateFlags *given, const SkinScene *scene);

// The values for that scene. What was not given is off.
const SkinValue *skin_state_flags_values(const SkinStateFlags *given);
