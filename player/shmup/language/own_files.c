#include "shmup/language/own_files.h"

#include "base/files.h"
#include "shmup/language/named_file.h"

typedef struct {
    const char *what, *formats;
    const char *extensions[8];
    int first, most;
} FileKind;

static const FileKind PICTURES = {"picture",
                                  "PNG, SVG, JPEG, BMP, GIF or TGA",
                                  {".png", ".svg", ".jpg", ".jpeg", ".bmp", ".gif", ".tga"},
                                  ART_COUNT,
                                  LIMIT_STAGE_PICTURES};
static const FileKind SOUNDS = {"sound",
                                "WAV, Ogg Vorbis, FLAC or MP3",
                                {".wav", ".ogg", ".flac", ".mp3"},
                                SOUND_COUNT,
                                LIMIT_STAGE_SOUNDS};

static const FileKind *kind_among(const char *const *choices) {
    return choices == ART_NAMES ? &PICTURES : choices == SOUND_NAMES ? &SOUNDS : NULL;
}

bool own_file_report_format(BlockReader *reader, Severity severity, const char *const *choices,
                            const Value *value) {
    const FileKind *kind = kind_among(choices);
    if (!kind || value->kind != VALUE_TEXT || !strchr(value->text, '.') ||
        own_file_is_named(choices, value->text))
        return false;
    block_reader_report(reader, severity, value->where, "cannot use '%s': a %s is %s", value->text,
                        kind->what, kind->formats);
    return true;
}

bool own_file_is_named(const char *const *choices, const char *name) {
    const FileKind *kind = kind_among(choices);
    if (!kind)
        return false;
    for (const char *const *extension = kind->extensions; *extension; extension++)
        if (file_has_extension(name, *extension))
            return true;
    return false;
}

// A name in an included file is relative to that file. NULL if it leads out of the stage's folder.
static char *name_from_stage(const SymbolTable *symbols, const Value *value) {
    g_autofree char *name = g_strdelimit(g_strdup(value->text), "\\", '/');
    if (*name == '/' || strchr(name, ':'))
        return NULL;
    const NamedFile file = {.name = name, .where = value->where, .folder = symbols->folder};
    g_autofree char *literal = named_file_literal_path(file);
    if (!literal)
        return g_steal_pointer(&name);
    g_autofree char *path = file_absolute_path(literal);
    g_autofree char *home = file_absolute_path(symbols->folder);
    const char *inside = file_path_under(path, home);
    return inside ? g_strdelimit(g_strdup(inside), "\\", '/') : NULL;
}

// NULL after a warning. `is_inside` goes by the name alone.
static const char *find(SymbolTable *symbols, NamedFile file, bool is_inside) {
    BlockReader *reader = symbols->reader;
    g_autofree char *path = is_inside ? named_file_find(file) : NULL;
    if (!is_inside || (path && !named_file_lies_under(path, symbols->folder))) {
        block_reader_report(reader, SEVERITY_WARNING, file.where,
                            "the %s '%s' is outside the stage's folder, and is not read", file.what,
                            file.name);
        return NULL;
    }
    // One that is missing is watched for.
    g_autofree char *watched = path ? g_strdup(path) : named_file_literal_path(file);
    g_ptr_array_add(reader->files, g_canonicalize_filename(watched, NULL));
    if (path)
        return pool_keep(reader->pool, g_steal_pointer(&path));
    named_file_report(file, reader, SEVERITY_WARNING);
    return NULL;
}

static int add(SymbolTable *symbols, const FileKind *kind, GArray *files, Value *value) {
    g_autofree char *inside = name_from_stage(symbols, value);
    const NamedFile named = {kind->what, value->text, value->where, symbols->folder};
    if (inside)
        value->text = pool_keep(symbols->reader->pool, g_strdup(inside));
    for (guint i = 0; i < files->len; i++)
        if (g_str_equal(g_array_index(files, StageFile, i).name, value->text))
            return kind->first + (int)i;
    if (files->len == (guint)kind->most) {
        block_reader_report(symbols->reader, SEVERITY_WARNING, value->where,
                            "this is past the limit of %d %ss of a stage's own", kind->most,
                            kind->what);
        return NOT_CHOSEN;
    }
    StageFile file = {.name = value->text,
                      .path = symbols->folder ? find(symbols, named, inside != NULL) : NULL,
                      .place = location_place(value->where)};
    g_array_append_val(files, file);
    return kind->first + (int)files->len - 1;
}

int own_file_choose(SymbolTable *symbols, const char *const *choices, const Value *value) {
    // A value is bound once for each difficulty, but its name must be changed only once.
    void *chosen = NULL;
    if (g_hash_table_lookup_extended(symbols->chosen_files, value->text, NULL, &chosen))
        return GPOINTER_TO_INT(chosen);
    int number = choices == ART_NAMES ? add(symbols, &PICTURES, symbols->pictures, (Value *)value)
                                      : add(symbols, &SOUNDS, symbols->sounds, (Value *)value);
    g_hash_table_insert(symbols->chosen_files, (char *)value->text, GINT_TO_POINTER(number));
    return number;
}
