#include "library/own_courses.h"

#include "base/error.h"
#include "base/file_lock.h"
#include "base/files.h"
#include "base/limits.h"
#include "library/table_fetch.h"
#include "library/table_store.h"

#include <glib/gi18n.h>

#define FILE_NAME "my-courses.json"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

const char *own_course_name(const json_t *course) {
    const char *name = json_string_value(json_object_get(course, "name"));
    return name != NULL ? name : "";
}

json_t *own_course_new(void) {
    return json_pack("{s:s, s:[]}", "name", "", "charts");
}

void own_course_add_chart(json_t *course, const LibraryChart *chart) {
    json_array_append_new(json_object_get(course, "charts"),
                          json_pack("{s:s, s:s, s:s, s:s}", "title", chart->title, "artist",
                                    chart->artist, "sha256", chart->sha256, "md5", chart->md5));
    const char *before = own_course_name(course);
    json_object_set_new(course, "name",
                        json_sprintf("%s%s%s", before, *before ? " → " : "", chart->song_title));
}

size_t own_course_chart_count(const json_t *course) {
    return json_array_size(json_object_get(course, "charts"));
}

bool own_courses_is_table(const LibraryConfig *config, const Table *table) {
    g_autofree char *path = library_config_data_path(config, FILE_NAME);
    g_autofree char *address = g_filename_to_uri(path, NULL, NULL);
    return g_strcmp0(table->source, address) == 0;
}

static json_t *read_header(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return json_pack("{s:s, s:[]}", "name", _("My courses"), "course");
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_TABLE_BYTES, &size, error);
    g_autoptr(json_t) header = bytes != NULL ? table_parse_json(bytes, size, error) : NULL;
    if (json_is_array(json_object_get(header, "course")))
        return g_steal_pointer(&header);
    if (header != NULL)
        error_set(error, ERROR_BAD_INPUT, "it has no list \"course\"");
    g_prefix_error(error, FILE_NAME ": ");
    return NULL;
}

// A table cannot be empty, so it goes with its last course.
static bool store_table(const LibraryConfig *config, const char *path, bool is_empty,
                        GError **error) {
    if (!is_empty) {
        g_autoptr(Table) table = table_store_add(config, path, NULL, error);
        return table != NULL;
    }
    g_autoptr(GPtrArray) tables = table_store_load(config, NULL);
    for (guint i = 0; i < tables->len; i++)
        if (own_courses_is_table(config, tables->pdata[i]))
            return table_store_remove(config, ((const Table *)tables->pdata[i])->id, error);
    return true;
}

static size_t find_course(const json_t *courses, const char *name) {
    size_t i = 0;
    while (i < json_array_size(courses) &&
           !g_str_equal(own_course_name(json_array_get(courses, i)), name))
        i++;
    return i;
}

// Two courses may be of the same songs, and a name must tell them apart.
static void append_course(json_t *courses, json_t *course) {
    g_autofree char *name = g_strstrip(g_strdup(own_course_name(course)));
    json_object_set_new(course, "name", json_string(name));
    for (int number = 2; find_course(courses, own_course_name(course)) < json_array_size(courses);
         number++)
        json_object_set_new(course, "name", json_sprintf("%s (%d)", name, number));
    json_array_append(courses, course);
}

static bool change(const LibraryConfig *config, json_t *added, const char *removed,
                   GError **error) {
    g_autofree char *path = library_config_data_path(config, FILE_NAME);
    g_autoptr(FileLock) lock = file_lock_take(path, error);
    g_autoptr(json_t) header = lock != NULL ? read_header(path, error) : NULL;
    if (header == NULL)
        return false;
    json_t *courses = json_object_get(header, "course");
    if (added != NULL)
        append_course(courses, added);
    else
        json_array_remove(courses, find_course(courses, removed));
    g_autofree char *text = json_dumps(header, JSON_INDENT(2));
    return file_lock_write(lock, text, strlen(text), error) &&
           store_table(config, path, json_array_size(courses) == 0, error);
}

bool own_courses_add(const LibraryConfig *config, json_t *course, GError **error) {
    return change(config, course, NULL, error);
}

bool own_courses_remove(const LibraryConfig *config, const char *name, GError **error) {
    return change(config, NULL, name, error);
}
