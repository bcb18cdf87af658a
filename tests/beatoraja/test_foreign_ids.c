// So that renaming one of a scene's names cannot leave the table of ids behind.
#include "screens/scenes.h"
#include "skin/beatoraja/properties.h"
#include "skin/names.h"
#include "support/support.h"

static const char *const SCENES[] = {"play", "select", "decide", "result", "course"};

// An id need not have a value on every screen, but each of its expressions must work on one.
static void test_every_expression_works(void) {
    enum { IDS = 2300 };
    static const IdKind TRIED[] = {IDS_TIMER,  IDS_OPTION, IDS_NUMBER, IDS_TEXT,
                                   IDS_BUTTON, IDS_RATE,   IDS_FLOAT,  IDS_EVENT};
    g_autoptr(GHashTable) works = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t scene = 0; scene < G_N_ELEMENTS(SCENES); scene++) {
        Properties *properties =
            properties_new(scene_find(ALL_SCENES, SCENES[scene]), &(SkinInfo){0});
        for (int i = 0; i < IDS * (int)G_N_ELEMENTS(TRIED); i++) {
            BeatorajaMeaning meaning;
            beatoraja_id_find(TRIED[i / IDS], i % IDS, SCENES[scene], &meaning);
            // Song select wraps what it is given in a test of what is selected.
            const char *inside = meaning.expression ? strstr(meaning.expression, " ? (") : NULL;
            bool is_wrapped = inside && g_str_equal(SCENES[scene], "select") &&
                              (g_str_has_prefix(meaning.expression, "song || missing ? (") ||
                               g_str_has_prefix(meaning.expression, "has_best ? ("));
            char *text = is_wrapped
                             ? g_strndup(inside + 4, (size_t)(strrchr(inside, ')') - inside - 4))
                             : g_strdup(meaning.expression);
            bool is_bound = text && properties_bind(properties, TRIED[i / IDS], i % IDS);
            if (text)
                g_hash_table_insert(works, text,
                                    GINT_TO_POINTER(is_bound || g_hash_table_lookup(works, text)));
            g_free(meaning.expression);
        }
        properties_free(properties);
    }
    g_assert_cmpuint(g_hash_table_size(works), >, 500);
    GHashTableIter each;
    g_hash_table_iter_init(&each, works);
    for (void *text = NULL, *is_bound = NULL; g_hash_table_iter_next(&each, &text, &is_bound);) {
        if (!is_bound && !g_str_equal(text, ID_FALSE)) {
            g_printerr("no scene can work out: %s\n", (const char *)text);
            g_test_fail();
        }
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/foreign-ids/every-expression-works", test_every_expression_works);
    return g_test_run();
}
