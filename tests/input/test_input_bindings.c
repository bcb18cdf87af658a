// Bindings as text, and the presets.
#include "input/bindings.h"
#include "support/support.h"

#include <SDL.h>

static Bindings parse(int layout, const char *text) {
    Bindings bindings;
    g_autoptr(GError) error = NULL;
    bindings_parse(&bindings, (Layout)layout, text, &error);
    g_assert_no_error(error);
    return bindings;
}

static Control named(const char *name) {
    Control control;
    g_assert_true(control_from_name(name, &control));
    return control;
}

static const char *played_by(const Bindings *bindings, const char *control) {
    Key key = KEY_COUNT;
    return bindings_find(bindings, named(control), &key) ? key_name(key) : "nothing";
}

static void assert_text(const Bindings *bindings, const char *expected) {
    g_autofree char *text = bindings_format(bindings);
    g_assert_cmpstr(text, ==, expected);
}

static void test_defaults_are_the_usual_keys(void) {
    static const struct {
        int layout;
        const char *control;
        const char *key;
    } CASES[] = {
        {MODE_7K, "z", "1"},
        {MODE_7K, "v", "7"},
        {MODE_7K, "left-shift", "S"},
        {MODE_7K, "left-ctrl", "S-"},
        {MODE_7K, "q", "start"},
        {MODE_7K, "pad2.button7", "7"},
        {MODE_5K, "v", "nothing"},
        {MODE_9K, "b", "9"},
        {MODE_9K, "left-shift", "nothing"},
        {MODE_9K, "pad1.button9", "9"},
        {MODE_14K, "comma", "P2-1"},
        {MODE_14K, "return", "P2-7"},
        {MODE_14K, "pad1.button2", "2"},
        {MODE_10K, "pad2.turntable1-", "P2-S-"},
        {LAYOUT_SHMUP, "z", "fire"},
        {LAYOUT_SHMUP, "pad1.leftx-", "left"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Bindings bindings = parse(CASES[i].layout, "default");
        g_assert_cmpstr(played_by(&bindings, CASES[i].control), ==, CASES[i].key);
    }
}

static void test_every_preset_binds_every_key(void) {
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        Key keys[KEY_COUNT];
        size_t count = layout_keys(layout, keys);
        g_assert_cmpuint(count, ==, ((size_t[]){9, 11, 11, 16, 20, 28, 54, 10})[layout]);
        g_assert_cmpstr(layout_preset(layout, 0), ==, "default");
        for (size_t preset = 0; layout_preset(layout, preset) != NULL; preset++) {
            Bindings bindings = parse((int)layout, layout_preset(layout, preset));
            assert_text(&bindings, layout_preset(layout, preset));
            for (size_t i = 0; i < count; i++) {
                g_autofree char *label = bindings_label(&bindings, keys[i], DEVICE_KEYBOARD);
                g_assert_cmpstr(label, !=, "");
            }
        }
    }
}

static void test_keys_that_do_not_name_the_strike_leave_it_a_control(void) {
    const char *const cases[][3] = {
        {"wasd", "l", "strike"},
        {"default bomb=c", "c", "bomb"},
        {"default bomb=c", "space", "strike"},
        {"default bomb=c", "v", "nothing"},
        {"default bomb=c fire=space focus=v", "b", "strike"},
        {"default bomb=pad.y focus=pad.leftshoulder", "pad.rightshoulder", "strike"},
        {"default Strike=none", "v", "nothing"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Bindings bindings = parse(LAYOUT_SHMUP, cases[i][0]);
        g_assert_cmpstr(played_by(&bindings, cases[i][1]), ==, cases[i][2]);
    }
}

static void test_every_control_has_a_name_that_reads_back(void) {
    for (int scancode = 1; scancode < SDL_NUM_SCANCODES; scancode++) {
        g_autofree char *name = control_name((Control){.index = scancode});
        g_assert_cmpint(named(name).index, ==, scancode);
        g_assert_null(strpbrk(name, " ,=;#"));
    }
    const char *const names[] = {"pad.button1",      "pad8.hat2-left", "pad.axis3-",
                                 "pad2.turntable1+", "pad.dpup",       "pad.righttrigger+",
                                 "pad.paddle2",      "midi.note0",     "midi.cc64+",
                                 "midi.turntable16-"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = control_name(named(names[i]));
        g_assert_cmpstr(name, ==, names[i]);
    }
    g_autofree char *label = control_label(named("pad2.button3"));
    g_assert_cmpstr(label, ==, "Pad 2 button 3");
}

static void test_text_as_people_type_it(void) {
    Bindings bindings = parse(MODE_7K, "  Home-Row\ts = A , PAD.Turntable2+  Select=None \r");
    assert_text(&bindings, "home-row S=a,pad.turntable2+ select=none");
    bindings = parse(MODE_7K, "1=Caps-Lock 2=page-up 3=PageDown");
    assert_text(&bindings, "default 1=capslock 2=pageup 3=pagedown");
    bindings = parse(MODE_7K, "");
    assert_text(&bindings, "default");
    bindings = parse(MODE_7K, "1=s");
    assert_text(&bindings, "default 1=s 2=pad.button2");
}

static void test_mistakes_are_named_and_leave_the_defaults(void) {
    const char *const cases[][2] = {
        {"homerow", "preset (default, home-row, right-scratch, piano)"},
        {"1=a 8=b", "keys.7k has no key \"8\""},
        {"1=a 2", "\"2\" is not KEY=CONTROL"},
        {"1=shiift", "\"shiift\" is not a control"},
        {"1=pad.button0", "not a control"},
        {"1=pad9.button1", "not a control"},
        {"1=pad.axis1", "not a control"},
        {"1=midi.a", "not a control"},
        {"1=a,b,c,d,e,f,g", "more than 6"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Bindings bindings;
        g_autoptr(GError) error = NULL;
        g_assert_false(bindings_parse(&bindings, (Layout)MODE_7K, cases[i][0], &error));
        g_assert(error != NULL);
        assert_contains(error->message, cases[i][1]);
        assert_text(&bindings, "default");
    }
}

static void test_any_rebinding_survives_being_saved(void) {
    const char *const controls[] = {"z",
                                    "s",
                                    "space",
                                    "left-shift",
                                    "pad.button1",
                                    "pad1.button1",
                                    "pad2.button2",
                                    "pad.turntable1+",
                                    "pad.a",
                                    "midi.note53"};
    g_autoptr(GRand) dice = g_rand_new_with_seed(9);
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        Bindings bindings = parse((int)layout, "default");
        Key keys[KEY_COUNT];
        int count = (int)layout_keys(layout, keys);
        for (int round = 0; round < 40; round++) {
            Key key = keys[g_rand_int_range(dice, 0, count)];
            const char *control = controls[g_rand_int_range(dice, 0, G_N_ELEMENTS(controls))];
            bindings_bind(&bindings, key, named(control));
            g_assert_cmpstr(played_by(&bindings, control), ==, key_name(key));

            g_autofree char *text = bindings_format(&bindings);
            Bindings again = parse((int)layout, text);
            for (Key each = 0; each < KEY_COUNT; each++)
                g_assert_cmpmem(again.controls[each], again.counts[each] * (int)sizeof(Control),
                                bindings.controls[each],
                                bindings.counts[each] * (int)sizeof(Control));
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bindings/defaults", test_defaults_are_the_usual_keys);
    g_test_add_func("/bindings/presets", test_every_preset_binds_every_key);
    g_test_add_func("/bindings/strike", test_keys_that_do_not_name_the_strike_leave_it_a_control);
    g_test_add_func("/bindings/names", test_every_control_has_a_name_that_reads_back);
    g_test_add_func("/bindings/as-typed", test_text_as_people_type_it);
    g_test_add_func("/bindings/mistakes", test_mistakes_are_named_and_leave_the_defaults);
    g_test_add_func("/bindings/round-trip", test_any_rebinding_survives_being_saved);
    return g_test_run();
}
