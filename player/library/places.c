#include "library/places.h"

#include "base/io/paths.h"
#include "db/scores.h"

#include <stdlib.h>
#include <string.h>

char *library_real_path(const char *path) {
    g_autofree char *in_home =
        g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL) : NULL;
    char *real = realpath(in_home != NULL ? in_home : path, NULL);
    if (real != NULL)
        return real;

    g_autofree char *absolute = g_canonicalize_filename(in_home != NULL ? in_home : path, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    if (strcmp(parent, absolute) == 0)
        return g_steal_pointer(&absolute);
    g_autofree char *real_parent = library_real_path(parent);
    g_autofree char *name = g_path_get_basename(absolute);
    return g_build_filename(real_parent, name, NULL);
}

static char *take_real_path(char *path) {
    char *real = library_real_path(path);
    g_free(path);
    return real;
}

LibraryPlaces *library_places_new(const char *const *folders) {
    g_autoptr(GPtrArray) real_folders = g_ptr_array_new();
    for (; folders != NULL && *folders != NULL; folders++)
        g_ptr_array_add(real_folders, library_real_path(*folders));
    g_ptr_array_add(real_folders, NULL);

    LibraryPlaces *places = g_new0(LibraryPlaces, 1);
    places->folders = (char **)g_ptr_array_steal(real_folders, NULL);
    places->bundled = take_real_path(paths_bundled("charts"));
    places->data = take_real_path(paths_data(""));
    places->database = paths_cache("library.db");
    places->scores = scores_default_path();
    return places;
}

LibraryPlaces *library_places_copy(const LibraryPlaces *places) {
    LibraryPlaces *copy = g_new(LibraryPlaces, 1);
    *copy = (LibraryPlaces){
        .folders = g_strdupv(places->folders),
        .bundled = g_strdup(places->bundled),
        .data = g_strdup(places->data),
        .database = g_strdup(places->database),
        .scores = g_strdup(places->scores),
        .read_stage = places->read_stage,
    };
    return copy;
}

void library_places_free(LibraryPlaces *places) {
    if (places == NULL)
        return;
    g_strfreev(places->folders);
    g_free(places->bundled);
    g_free(places->data);
    g_free(places->database);
    g_free(places->scores);
    g_free(places);
}

char *library_places_data_path(const LibraryPlaces *places, const char *name) {
    return g_build_filename(places->data, name, NULL);
}

bool library_path_is_within(const char *inner, const char *outer) {
    size_t length = strlen(outer);
    return length > 0 && strncmp(inner, outer, length) == 0 &&
           (inner[length] == '\0' || G_IS_DIR_SEPARATOR(inner[length]) ||
            G_IS_DIR_SEPARATOR(outer[length - 1]));
}

bool library_places_hold(const LibraryPlaces *places, const char *path) {
    for (char **folder = places->folders; *folder != NULL; folder++)
        if (library_path_is_within(path, *folder))
            return true;
    return false;
}
