// Follows docs/skin-tutorial.md: after each step the skin is sound and draws what the step says.
#include "support/support.h"

#include <string.h>

enum { STEP_THAT_DRAWS_THE_LANES = 3 };

// A state for `skin eval`, and an element that only this step adds to it.
static const struct {
    const char *state, *kind, *text;
    double x, y, w;
} STEPS[] = {
    {"--value title=Tide", "text", "Tide", 760, 48, 480},
    {"--mode 14k", "rect", NULL, 64, 596, 640},
    {"--mode 9k", "note", NULL, 513, 586, 54},
    {"--timer key_on[2]=0", "rect", NULL, 176, 400, 56},
    {"--timer bomb[1]=0.15", "circle", NULL, 148, 600, 90},
    {"--timer judge=0.2 --value judge_grade=1 --value combo=12", "text", "GREAT 12", 288, 420, 0},
    {"--value gauge=50", "rect", NULL, 64, 632, 224},
    {"--value rate=88.5", "text", "88.50%", 1240, 520, 0},
    {"--value progress=0.5", "image", NULL, 1000, 622, 0},
    {"--value target_name=AA --value ex_diff=3", "text", "+3", 512, 668, 0},
};

static GStrv blocks_of(const char *language) {
    g_autofree char *path = support_source_path("docs/skin-tutorial.md");
    g_autofree char *page = NULL;
    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    g_autofree char *fence = g_strdup_printf("```%s\n", language);
    GStrv blocks = g_strsplit(strstr(page, fence) + strlen(fence), fence, -1);
    for (char **block = blocks; *block; block++)
        *strstr(*block, "```") = '\0';
    return blocks;
}

static bool has_field(const json_t *line, const char *field, double value) {
    return G_APPROX_VALUE(json_number_value(json_object_get(line, field)), value, 0.001);
}

static bool draws_step(const char *path, size_t step) {
    g_autofree char *command = g_strdup_printf("skin eval %s --json %s", path, STEPS[step].state);
    g_auto(GStrv) arguments = g_strsplit(command, " ", -1);
    g_autoptr(ProgramRun) run = support_run_argv((const char *const *)arguments);
    g_assert_cmpstr(run->err, ==, "");
    size_t index = 0;
    const json_t *line = NULL;
    json_array_foreach (run->lines, index, line) {
        if (g_str_equal(json_string_value(json_object_get(line, "kind")), STEPS[step].kind) &&
            g_strcmp0(json_string_value(json_object_get(line, "text")), STEPS[step].text) == 0 &&
            has_field(line, "x", STEPS[step].x) && has_field(line, "y", STEPS[step].y) &&
            has_field(line, "w", STEPS[step].w))
            return true;
    }
    return false;
}

static void test_each_step(void) {
    g_auto(GStrv) steps = blocks_of("skin");
    g_auto(GStrv) pictures = blocks_of("svg");
    g_assert_cmpuint(g_strv_length(steps), ==, G_N_ELEMENTS(STEPS));
    g_free(support_write("harbour/boat.svg", pictures[0]));
    g_autofree char *path = support_write("harbour/play.skin", "");
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t step = 0; steps[step]; step++) {
        g_free(support_write("harbour/play.skin", g_string_append(text, steps[step])->str));
        g_autoptr(ProgramRun) check = support_run("skin", "check", path, NULL);
        g_assert_cmpint(check->status, ==, 0);
        if (step + 1 >= STEP_THAT_DRAWS_THE_LANES)
            g_assert_cmpstr(check->err, ==, "");
        if (!draws_step(path, step))
            g_error("step %zu does not draw what it says", step + 1);
    }

    g_autofree char *chart = support_write("chart.bme", "#BPM 240\n#00111:0101\n#00159:0101\n");
    g_autoptr(ProgramRun) play =
        support_run("play", chart, "--skin", path, "--auto", "--headless", "--json", NULL);
    g_assert_cmpstr(play->err, ==, "");
    g_assert_cmpstr(support_text(play, "lamp"), ==, "max");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/skin/tutorial", test_each_step);
    return g_test_run();
}
