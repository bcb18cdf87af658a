// Installing replaces no file, so each version of a stage lies in a folder of its own. This
// decides how a song list shows them. Versions are installed stages with one title and one chart.
#pragma once

#include "library/library_config.h"

// A later version with the same stage file, which brings only other pictures, sounds or parts,
// takes the earlier one's place in `stages`, an array of LibraryStage. One with a changed stage
// file follows it as "Title (2)", since the earlier one has the player's bests.
void stage_versions_settle(const LibraryConfig *config, GArray *stages, GStringChunk *strings);
