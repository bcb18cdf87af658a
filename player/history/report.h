// The score history as one HTML page that needs no other file, no network and no script.
#pragma once

#include "history/levels.h"

// `levels` holds the player's difficulty tables, if any, and has not been measured yet. Returns
// the page as UTF-8, to free with g_free(). `read_skill` may be NULL.
char *report_html(ScoreDb *scores, const ScoreFilter *filter, Levels *levels,
                  SkillReader *read_skill, GError **error);
