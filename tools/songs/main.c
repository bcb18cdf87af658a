// Writes the bundled songs: keysounds, charts and pictures.
#include "songs/bms_writer.h"
#include "songs/pictures.h"
#include "songs/pieces/pieces.h"

#include <errno.h>

typedef struct {
    char *song;
    gboolean keeps_sounds, prints_levels;
} Options;

static bool make_song(const Piece *piece, const char *charts, const Options *options,
                      GError **error) {
    g_autofree char *folder = g_build_filename(charts, piece->folder, NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s: %s", folder, g_strerror(errno));
        return false;
    }
    g_autoptr(Score) score = score_new(piece);
    g_autoptr(Keysounds) keysounds = keysounds_new(score);
    g_print("%s: %.1f s, %u sounds in %u slots\n", piece->title,
            piece_seconds(piece, score->bars * TICKS_PER_BAR), keysounds->sounds->len,
            keysounds->slots->len);
    if (options->prints_levels)
        keysounds_print_levels(keysounds);
    for (const ChartPlan *plan = piece->charts; plan->file; plan++)
        if (!bms_write(keysounds, plan, folder, error))
            return false;
    return pictures_save(piece, folder, error) &&
           (options->keeps_sounds || keysounds_save(keysounds, folder, error));
}

int main(int argc, char **argv) {
    static const Piece *const PIECES[] = {&FIRST_LIGHT, &LANTERN_MARKET, &PERIHELION};
    Options options = {0};
    const GOptionEntry entries[] = {
        {"song", 0, 0, G_OPTION_ARG_STRING, &options.song, "Write only this song", "FOLDER"},
        {"keep-sounds", 0, 0, G_OPTION_ARG_NONE, &options.keeps_sounds, "Write no Ogg files", NULL},
        {"levels", 0, 0, G_OPTION_ARG_NONE, &options.prints_levels, "Print each part's loudness",
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("CHARTS-FOLDER");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error) || argc != 2) {
        g_printerr("%s\n", error ? error->message : "Name the folder to write to, such as charts.");
        return 2;
    }
    g_autofree char *song = options.song;
    int made = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(PIECES) && !error; i++)
        if (!song || g_str_equal(song, PIECES[i]->folder))
            made += make_song(PIECES[i], argv[1], &options, &error);
    if (error)
        g_printerr("%s\n", error->message);
    else if (made == 0)
        g_printerr("There is no song called %s.\n", song);
    return error || made == 0;
}
