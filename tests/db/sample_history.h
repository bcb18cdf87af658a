// A long history of plays, and ways to damage the file that holds it.
#pragma once

#include "sample_scores.h"

enum { HISTORY_PAGE_BYTES = 1024, HISTORY_CHARTS = 30 };

// Adds the plays numbered from `first` as an import would, with no copy among the backups. Play N
// has the EX score N, a replay of `replay_bytes`, and one of the charts with its snapshot.
void history_add(const char *path, int first, int count, size_t replay_bytes);

typedef struct {
    int plays, with_replay, with_chart;
} HistoryCount;

// Fails the test unless the file is sound and whatever it has of each play is right.
HistoryCount history_check(const char *path, size_t replay_bytes);

// The first page of a table or an index that has this type: "internal", "leaf" or "overflow".
int64_t history_find_page(const char *path, const char *name, const char *type);
// Overwrites part of a file in place, with noise from `seed` or, for seed 0, with zeros.
void history_overwrite(const char *path, int64_t offset, size_t size, guint32 seed);
void history_damage_page(const char *path, int64_t page, guint32 seed);
// The same with the file's times left as they were, as a failing disk does it.
void history_rot_page(const char *path, int64_t page, guint32 seed);
void history_copy(const char *from, const char *to);
