// Writes the file that a friend adds as a rival.
#pragma once

#include "db/scores/share.h"

#define SHARE_EXTENSION ".beatfall"

// The file has `name`, which may be NULL, the chosen bests and their replays. The notes and the
// stages that those were played on go with them, without any path of this computer.
Share *sharing_write(ScoreDb *scores, const char *name, ShareChoice choice, const char *path,
                     GError **error);
