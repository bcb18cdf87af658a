#include "library/song_grouping.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const LibraryChart *chart;
    size_t folder_length;
} Member;

typedef struct {
    Member *members;
    size_t count;
    const char *title_key;
} Group;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_folders(const Member *a, const Member *b) {
    int order = COMPARE(a->folder_length, b->folder_length);
    return order != 0 ? order : memcmp(a->chart->path, b->chart->path, a->folder_length);
}

static int compare_by_folder_and_title(const void *left, const void *right) {
    const Member *a = left, *b = right;
    int order = compare_folders(a, b);
    return order != 0 ? order : strcmp(a->chart->title_key, b->chart->title_key);
}

static int compare_by_difficulty(const void *left, const void *right) {
    const LibraryChart *a = ((const Member *)left)->chart, *b = ((const Member *)right)->chart;
    const int orders[] = {COMPARE(a->mode, b->mode), COMPARE(a->difficulty, b->difficulty),
                          COMPARE(a->level, b->level), COMPARE(a->notes, b->notes)};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i] != 0)
            return orders[i];
    return strcmp(a->path, b->path);
}

static int compare_groups(const void *left, const void *right) {
    const Group *a = left, *b = right;
    int order = strcmp(a->title_key, b->title_key);
    return order != 0 ? order : strcmp(a->members->chart->path, b->members->chart->path);
}

// "aleph-0" is joined by "aleph-0 (long ver.)", but "air" not by "airborne".
static bool joins(const Group *group, const Member *member) {
    const char *key = member->chart->title_key;
    size_t length = strlen(group->title_key);
    return compare_folders(group->members, member) == 0 &&
           strncmp(key, group->title_key, length) == 0 &&
           !g_unichar_isalnum(g_utf8_get_char(key + length));
}

// The title that all the others begin with, if there is one, keeps an ending that is the song's
// own, as in "evangelize (blurry images)".
static const char *title_of(const Song *song) {
    const LibraryChart *shortest = song->charts;
    for (size_t i = 1; i < song->chart_count; i++)
        if (strlen(song->charts[i].title) < strlen(shortest->title))
            shortest = &song->charts[i];
    for (size_t i = 0; i < song->chart_count; i++)
        if (!g_str_has_prefix(song->charts[i].title, shortest->title))
            return shortest->song_title;
    return *shortest->title != '\0' ? shortest->title : shortest->song_title;
}

static void add_song(Catalog *catalog, const Group *group) {
    qsort(group->members, group->count, sizeof(Member), compare_by_difficulty);
    Song *song = &catalog->songs[catalog->song_count++];
    *song = (Song){
        .folder = g_string_chunk_insert_len(catalog->strings, group->members->chart->path,
                                            (gssize)group->members->folder_length),
        .charts = &catalog->charts[catalog->chart_count],
        .chart_count = group->count,
    };
    for (size_t i = 0; i < group->count; i++) {
        catalog->song_of_chart[catalog->chart_count] = song;
        catalog->charts[catalog->chart_count++] = *group->members[i].chart;
    }
    song->title = title_of(song);
}

void song_grouping_fill(Catalog *catalog, const LibraryChart *charts, size_t count) {
    if (count == 0)
        return;
    g_autofree Member *members = g_new(Member, count);
    for (size_t i = 0; i < count; i++) {
        const char *separator = strrchr(charts[i].path, G_DIR_SEPARATOR);
        members[i] =
            (Member){&charts[i], separator != NULL ? (size_t)(separator - charts[i].path) : 0};
    }
    qsort(members, count, sizeof *members, compare_by_folder_and_title);

    g_autofree Group *groups = g_new(Group, count);
    size_t group_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (group_count == 0 || !joins(&groups[group_count - 1], &members[i]))
            groups[group_count++] = (Group){&members[i], 0, members[i].chart->title_key};
        groups[group_count - 1].count++;
    }
    qsort(groups, group_count, sizeof *groups, compare_groups);

    catalog->charts = g_new(LibraryChart, count);
    catalog->song_of_chart = g_new(const Song *, count);
    catalog->songs = g_new(Song, group_count);
    for (size_t i = 0; i < group_count; i++)
        add_song(catalog, &groups[i]);
}
