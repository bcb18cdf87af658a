// Writes the shmup's bundled pictures and sounds.
#include "shmup_art/makers.h"

static const struct {
    const char *name, *folder;
    bool (*make)(const char *folder, GError **error);
} KINDS[] = {
    {"craft", "craft", make_craft},
    {"bullets", ".", make_bullets},
    {"tiles", "tiles", make_tiles},
    {"sounds", "sounds", make_sounds},
};

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 3 && i < G_N_ELEMENTS(KINDS); i++) {
        if (!g_str_equal(argv[1], KINDS[i].name))
            continue;
        g_autofree char *folder = g_build_filename(argv[2], KINDS[i].folder, NULL);
        g_mkdir_with_parents(folder, 0777); // if this fails, so does the first file, with the cause
        g_autoptr(GError) error = NULL;
        if (KINDS[i].make(folder, &error))
            return 0;
        g_printerr("%s\n", error->message);
        return 1;
    }
    g_printerr("Usage: make_shmup_art craft|bullets|tiles|sounds charts/shmup\n");
    return 2;
}
