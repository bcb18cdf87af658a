// Joins what history/ reads from the plays with the library's chances. Neither knows the other.
#pragma once

#include "history/levels.h"
#include "library/tonight.h"

// For LibraryConfig.
void coach_read_advice(ReplayAdvice *advice);
GPtrArray *coach_read_near_lamps(void);

// A SkillReader. It loads the library and the tables: keep it off the frame.
SkillCurve *coach_read_skill(ScoreDb *scores, const Timeline *timeline,
                             const atomic_bool *cancelled);
