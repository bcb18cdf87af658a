#include "app/list_cursor.h"
#include "base/rng.h"

// In a list that is spelt out, '#' is a heading.
static bool is_heading(const void *rows, int row) {
    return ((const char *)rows)[row] == '#';
}

static ListCursor cursor_on(const char *rows, int index) {
    ListCursor cursor = {.page_rows = 3, .skips = is_heading, .data = rows};
    list_cursor_reset(&cursor, (int)strlen(rows), index);
    return cursor;
}

static void test_moves(void) {
    static const struct {
        int from;
        MenuAction action;
        bool is_repeat;
        int to;
    } CASES[] = {
        {2, ACTION_DOWN, false, 4},      {4, ACTION_UP, false, 2},
        {6, ACTION_DOWN, false, 1},      {1, ACTION_UP, false, 6},
        {6, ACTION_DOWN, true, 6},       {1, ACTION_UP, true, 1},
        {1, ACTION_PAGE_DOWN, false, 5}, {2, ACTION_PAGE_UP, false, 1},
        {4, ACTION_FIRST, false, 1},     {4, ACTION_LAST, false, 6},
        {4, ACTION_LEFT, false, 4},      {4, ACTION_CONFIRM, false, 4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        ListCursor cursor = cursor_on("#ab#cde#", CASES[i].from);
        list_cursor_act(&cursor, CASES[i].action, CASES[i].is_repeat, 0);
        g_assert_cmpint(cursor.index, ==, CASES[i].to);
    }
}

static float slide_at(const ListCursor *cursor, int64_t now_us) {
    SkinList list = {0};
    list_cursor_show(cursor, now_us, &list);
    return list.slide;
}

static void test_the_view_glides_after_keys_but_not_after_a_click(void) {
    ListCursor cursor = cursor_on("abcdefghij", 0);
    g_assert_cmpint(list_cursor_moved_us(&cursor), ==, NOT_YET);
    list_cursor_move_by(&cursor, 1, 1000);
    g_assert_cmpfloat(slide_at(&cursor, 1000), ==, -1);
    g_assert_cmpfloat(slide_at(&cursor, 1000000), ==, 0);

    list_cursor_point_at(&cursor, 5);
    g_assert_cmpfloat(slide_at(&cursor, 2000000), ==, -4);
    list_cursor_move_by(&cursor, 1, 2000000);
    g_assert_cmpfloat(slide_at(&cursor, 3000000), ==, 0);
}

static void test_any_input_ends_on_a_row(void) {
    Rng rng = rng_new(3);
    char rows[12] = "";
    ListCursor cursor = cursor_on(rows, 0);
    for (int64_t turn = 0; turn < 20000; turn++) {
        if (rng_below(&rng, 10) == 0) {
            size_t count = rng_below(&rng, sizeof rows);
            for (size_t i = 0; i < count; i++)
                rows[i] = rng_below(&rng, 3) == 0 ? '#' : 'a';
            rows[count] = '\0';
            list_cursor_set_count(&cursor, (int)count);
        }
        MenuAction action = (MenuAction)rng_below(&rng, ACTION_BACK + 1);
        list_cursor_act(&cursor, action, turn % 3 == 0, turn);
        g_assert_cmpint(cursor.index, >=, 0);
        if (strchr(rows, 'a'))
            g_assert_true(cursor.index < cursor.count && rows[cursor.index] == 'a');
        else
            g_assert_cmpint(cursor.index, ==, 0);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/list-cursor/moves", test_moves);
    g_test_add_func("/list-cursor/glide", test_the_view_glides_after_keys_but_not_after_a_click);
    g_test_add_func("/list-cursor/any-input", test_any_input_ends_on_a_row);
    return g_test_run();
}
