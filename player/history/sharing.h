// Writes the file that a friend adds as a rival.
#pragma once

#include "db/scores/share.h"

#define SHARE_EXTENSION ".beatfall"

// The file has `name`, which may be NULL, the chosen bests and their replays. The notes and the
// stages that those were played on go with them, without any path of this computer.
Share *sharing_write(ScoreDb *scores, const char *name, ShareChoice choice, const char *path,
                     GError **error);

// Where the window puts such files.
char *sharing_folder(void);
// A file in that folder for the player of that name, and for a chart of that title unless NULL.
char *sharing_path(const char *name, const char *title);

// By its first bytes or else its name, without opening it as a database.
typedef enum { SHARING_OTHER, SHARING_SHARE, SHARING_DATABASE } SharingKind;
SharingKind sharing_kind_of(const char *path);
