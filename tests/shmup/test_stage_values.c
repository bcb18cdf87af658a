// What the stage language works out as it reads: arithmetic, named values, colours, blocks that
// extend others, and which block lacks its brace.
#include "arena.h"
#include "shmup/language/stage_private.h"
#include "support/support.h"

static Stage *parse(const char *text) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Stage *stage = stage_parse("test.stage", text, NULL, diagnostics);
    g_autofree char *messages = diagnostics_format(diagnostics);
    g_assert_cmpstr(messages, ==, "");
    return stage;
}

static char *messages_of(const char *text) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    G_GNUC_UNUSED g_autoptr(Stage) stage = stage_parse("test.stage", text, NULL, diagnostics);
    return diagnostics_format(diagnostics);
}

// As a stored run reads it.
static Stage *parse_resolved(const char *text) {
    g_autoptr(Stage) stage = parse(text);
    g_autofree char *resolved = stage_resolved_text(stage);
    g_assert_null(strchr(resolved, '$'));
    g_assert_null(strstr(resolved, BASE_KEY));
    return parse(resolved);
}

static double heading_of(const char *sum) {
    g_autofree char *text = g_strdup_printf(
        "$third = 1/3 $Ten = 10 Stage s { chart = c library = false heading = %s } Entity ship { }",
        sum);
    g_autoptr(Stage) stage = parse_resolved(text);
    return stage->definitions[DIFFICULTY_STANDARD]->heading;
}

static void test_arithmetic(void) {
    static const struct {
        const char *sum;
        double value;
    } CASES[] = {
        {"16+1/3", 16 + 1.0 / 3},
        {"- 1/3 -2", -1.0 / 3 - 2},
        {"1e2+.5", 100.5},
        {"2 + 3 * 4", 14},
        {"(2 + 3) * 4", 20},
        {"(2 + 3)", 5},
        {"24/2/3", 4},
        {"8 - 2 - 1", 5},
        {"-(1 + 2) * -2", 6},
        {"4 // 2\n", 4},
        {"4 /* 2 */ / 2", 2},
        {"4 // more\n + 1", 5},
        {"$ten-1", 9},
        {"$TEN * $third", 10 * (1.0 / 3)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        g_assert_cmpfloat(heading_of(CASES[i].sum), ==, CASES[i].value);
}

// Writes a random sum with no more brackets than it needs, and returns its value.
static double write_sum(GString *text, Rng *rng, int depth, int needed_rank) {
    if (depth == 0 || rng_below(rng, 5) == 0) {
        int number = (int)rng_below(rng, 19) - 8;
        g_string_append_printf(text, number == 10 ? "$ten" : "%d", number);
        return number;
    }
    char symbol = "+-*/"[rng_below(rng, 4)];
    int rank = symbol == '*' || symbol == '/';
    g_string_append(text, rank < needed_rank ? "(" : "");
    double left = write_sum(text, rng, depth - 1, rank);
    g_string_append_printf(text, rng_below(rng, 2) ? " %c " : "%c", symbol);
    double right = 1 + rng_below(rng, 9);
    if (symbol == '/')
        g_string_append_printf(text, "%d", (int)right);
    else
        right = write_sum(text, rng, depth - 1, rank + 1);
    g_string_append(text, rank < needed_rank ? ")" : "");
    if (rank == 1)
        return symbol == '*' ? left * right : left / right;
    return symbol == '+' ? left + right : left - right;
}

static void test_random_sums(void) {
    Rng rng = rng_new(22);
    for (int i = 0; i < 200; i++) {
        g_autoptr(GString) sum = g_string_new(NULL);
        double value = write_sum(sum, &rng, 3, 0);
        g_assert_cmpfloat(heading_of(sum->str), ==, value);
    }
}

static void test_lists_dice_and_names(void) {
    g_autoptr(Stage) stage = parse_resolved(
        "$more = 5  $place = (10, -2)  $who = scout\n"
        "Stage s { chart = c  route = ((1 + 1) * 2, -2)\n"
        "  Wave { from = (8) to = 9 entity = $who at = $place spacing = ((1 + 2), 4)\n"
        "    path = screen-circle\n"
        "    Cannon { onNotes = (3) damage = (2 * $more + 1d3, 15+2d6-1) } } }");
    const StageDef *definition = stage->definitions[DIFFICULTY_STANDARD];
    g_assert_cmpuint(definition->route.count, ==, 1);
    assert_at(definition->route.items[0], 4, -2, 1e-12);
    const WaveDef *wave = definition->waves.items[0];
    g_assert_cmpfloat(wave->from, ==, 8);
    g_assert_cmpstr(wave->entity->is.name, ==, "scout");
    g_assert_cmpstr(wave->path->is.name, ==, "screen-circle");
    assert_at(wave->at, 10, -2, 1e-12);
    assert_at(wave->spacing, 3, 4, 1e-12);
    const Dice *rolls = ((const CannonDef *)wave->cannons.items[0])->damage.rolls.items;
    g_assert_true(rolls[0].base == 10 && rolls[0].dice == 1 && rolls[0].sides == 3);
    g_assert_true(rolls[1].base == 14 && rolls[1].dice == 2 && rolls[1].sides == 6);
}

static void test_own_colours(void) {
    static const struct {
        const char *written;
        uint32_t rgb;
    } CASES[] = {{"\"#ffcc00\"", 0xffcc00}, {"#FC0", 0xffcc00}, {"#000", 0x000100}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *stage =
            g_strdup_printf("Volley { beat = 2 at = 99 color = %s }", CASES[i].written);
        g_autoptr(Arena) arena = arena_new(stage);
        const ShmupView *view = arena_at(arena, 1.2);
        g_assert_cmpuint(view->bullet_count, ==, 1);
        g_assert_cmphex(stage_color_rgb(view->bullets[0].color), ==, CASES[i].rgb);
    }
}

static const EntityDef *first_entity(const Stage *stage, Difficulty difficulty) {
    return ((const WaveDef *)stage->definitions[difficulty]->waves.items[0])->entity;
}

static void test_extending_a_block(void) {
    g_autoptr(Stage) stage = parse_resolved(
        "Stage s { chart = c Wave { from = 0 to = 9 entity = heir } }\n"
        "Entity heir extends middle { maxHealth = 200 Cannon Main { every = 1 } Cannon { every = 7 "
        "} }\n"
        "Entity middle extends base { Cannon twin extends main { angle = 9 } }\n"
        "Entity base { maxHealth = 20 score = 5 Hyper { maxHealth = 30 score = 6 }\n"
        "  Cannon main { every = 4 pattern = ring } }");
    const EntityDef *entity = first_entity(stage, DIFFICULTY_HYPER);
    g_assert_cmpfloat(entity->max_health, ==, 200);
    g_assert_cmpint(entity->score, ==, 6);
    g_assert_cmpint(first_entity(stage, DIFFICULTY_STANDARD)->score, ==, 5);
    g_assert_cmpuint(entity->cannons.count, ==, 3);
    const CannonDef *const *cannons = (const CannonDef *const *)entity->cannons.items;
    g_assert_true(cannons[0]->every == 1 && g_str_equal(cannons[0]->pattern_name, "ring"));
    g_assert_true(cannons[1]->every == 4 && cannons[1]->angle == 9);
    g_assert_true(cannons[2]->every == 7 && !cannons[2]->pattern);
}

static void test_extending_the_library(void) {
    g_autoptr(Stage) plain = parse("Stage s { chart = c Wave { from = 0 to = 9 entity = tank } }");
    g_autoptr(Stage) stage =
        parse_resolved("Stage s { chart = c Wave { from = 0 to = 9 entity = tank } }\n"
                       "Entity tank extends tank { score = 77 }");
    const EntityDef *bundled = first_entity(plain, DIFFICULTY_STANDARD);
    const EntityDef *own = first_entity(stage, DIFFICULTY_STANDARD);
    g_assert_cmpint(own->score, ==, 77);
    g_assert_cmpfloat(own->max_health, ==, bundled->max_health);
    g_assert_cmpuint(own->cannons.count, ==, bundled->cannons.count);
    g_assert_cmpstr(own->renderable->is.name, ==, bundled->renderable->is.name);
}

static void test_extending_inner_blocks(void) {
    g_autoptr(Arena) arena =
        arena_new("Wave opener { from = 2 to = 4 entity = scout Cannon gun { every = 2 } }\n"
                  "Wave extends opener { from = 10 to = 11 Cannon gun { every = 1 } }\n"
                  "Wave { from = 20 to = 21 entity = scout Cannon extends gun { offset = 1/2 } }");
    assert_beats(arena, "2 10 20.5");
}

static void test_sections(void) {
    g_autoptr(Stage) stage = parse_resolved(
        "Stage s { chart = c Section { from = 0 to = 8 } Section \"Hook\" { kind = chorus from = 8 "
        "to = 24 } }");
    const StageInfo *info = stage_info(stage);
    g_assert_cmpuint(info->section_count, ==, 2);
    g_assert_cmpstr(info->sections[1].name, ==, "Hook");
    g_assert_true(info->sections[1].kind == SECTION_CHORUS && info->sections[1].to == 24);
}

static void test_messages(void) {
    static const struct {
        const char *text, *message;
    } CASES[] = {
        {"Entity e { score = 2 * (1, 2) }", "1:24: error: arithmetic takes numbers"},
        {"Entity e { score = 1 / (2 - 2) }", "divides by zero"},
        {"Entity e { score = 1e300 * 1e300 }", "too large"},
        {"Entity e { score = 2 * }", "expected a decimal number, not '}'"},
        {"Pattern p { Shot { damage = 2 * 1d6 } }", "dice are added once"},
        {"Pattern p { Shot { damage = 9 - (1 + 1d6) } }", "dice are added once"},
        {"$chorus = 1 Entity e { score = $chours }", "did you mean '$chorus'?"},
        {"$gap = 1 Entity e { score = gap }", "1:29: error: a named value begins with '$'"},
        {"$gap = 1 Entity e { score = 2 * Gap }", "did you mean '$Gap'?"},
        {"$gap = 1 Entity e { score = gap + 2 }", "did you mean '$gap'?"},
        {"$gap = 1 Entity e { score = gap/2 }", "did you mean '$gap'?"},
        {"Entity e { renderable = boss.png }", "1:25: error: a file's name goes in quotes"},
        {"Entity e { renderable = art\\boss.png }", "a file's name goes in quotes"},
        {"Entity e { color = gold }", "white, or one such as \"#ffcc00\""},
        {"Stage s {\n  Wave { } }\n  Wave { }\n}",
         "4:1: error: this '}' closes nothing: the Stage of line 1 has ended on line 2"},
        {"$a = 1\n$A = 2", "2:1: error: '$a' is already defined at test.stage:1"},
        {"Entity e { color = \"#ffcc0\" }", "1:20: error: 'color' takes a colour's name, or"},
        {"Entity e extends scuot { }",
         "1:18: error: unknown entity 'scuot'; did you mean 'scout'?"},
        {"Entity e extends e { }", "extends itself"},
        {"Entity a extends b { } Entity b extends a { }", "extends itself, by way of others"},
        {"Renderable r { Node a { Node extends a { } } }", "extends itself, by way of others"},
        {"Entity e extends ring { }", "unknown entity 'ring'"},
        {"Entity e like f { }", "expected '=' and a value, or a block in braces"},
        {"Stage s {\n  Wave { from = 1\n  Wave { from = 2 }\n}", "2:3: error: this block has no"},
        {"Stage s {\n  Wave { }\n  Wave { from = 1\n}\n", "3:3: error: this block has no"},
        {"Stage s {\nWave {\nWave { }\n}\nEntity e { }", "2:1: error: this block has no"},
        {"Stage s {\n  Wave {\n    Cannon { every = 1\n  }\n  Wave { }\n}",
         "3:5: error: this block has no"},
        {"Stage s {\n  Wave { Hyper { Cannon { } }\n  }\nEntity e { }",
         "1:1: error: this block has no"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *messages = messages_of(CASES[i].text);
        assert_contains(messages, CASES[i].message);
    }
}

// Writes a random tree with a line for each brace.
static void write_nodes(GPtrArray *lines, GArray *openers, Rng *rng, int depth) {
    for (uint32_t left = depth < 4 ? rng_below(rng, 3) + (depth == 1) : 0; left > 0; left--) {
        g_ptr_array_add(lines, g_strdup_printf("%*sShot {", 2 * depth, ""));
        guint opener = lines->len;
        g_ptr_array_add(lines, g_strdup_printf("%*sBurst {", 2 * depth + 1, ""));
        write_nodes(lines, openers, rng, depth + 1);
        for (guint inner = 2; inner-- > 0;) {
            g_ptr_array_add(lines, g_strdup_printf("%*s}", 2 * depth + (int)inner, ""));
            g_array_set_size(openers, lines->len);
            g_array_index(openers, guint, lines->len - 1) = opener + inner;
        }
    }
}

static void test_any_missing_brace_is_blamed_on_its_block(void) {
    Rng rng = rng_new(5);
    for (int round = 0; round < 20; round++) {
        g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GArray) openers = g_array_new(FALSE, TRUE, sizeof(guint));
        g_ptr_array_add(lines, g_strdup("Pattern p {"));
        write_nodes(lines, openers, &rng, 1);
        for (guint gone = 0; gone < openers->len; gone++) {
            if (g_array_index(openers, guint, gone) == 0)
                continue;
            g_autoptr(GString) text = g_string_new(NULL);
            for (guint i = 0; i < lines->len; i++)
                g_string_append_printf(text, "%s\n", i == gone ? "" : (char *)lines->pdata[i]);
            g_string_append(text, "}\nEntity e { }\n");
            g_autofree char *messages = messages_of(text->str);
            g_autofree char *place =
                g_strdup_printf("test.stage:%u:", g_array_index(openers, guint, gone));
            assert_contains(messages, place);
        }
    }
}

static void test_copies_count_against_the_limits(void) {
    g_autoptr(GString) values = g_string_new("$v0 = (1, 1)\n");
    g_autoptr(GString) blocks = g_string_new("Renderable r { Node n0 { }\n");
    g_autoptr(GString) chain = g_string_new(NULL);
    for (int i = 1; i < 200; i++) {
        g_string_append_printf(values, "$v%d = ($v%d, $v%d)\n", i, i - 1, i - 1);
        g_string_append_printf(blocks, "Node n%d { Node extends n%d { } }\n", i, i - 1);
        g_string_append_printf(chain, "Entity e%d extends e%d { }\n", i, i + 1);
    }
    g_autofree char *of_values = messages_of(values->str);
    assert_contains(of_values, "at most 1000000 blocks and values");
    g_autofree char *of_blocks = messages_of(g_string_append(blocks, "}")->str);
    assert_contains(of_blocks, "nested deeper than the limit of 100");
    g_autofree char *of_chain = messages_of(chain->str);
    assert_contains(of_chain, "deeper than the limit of 100");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/stage/values/arithmetic", test_arithmetic);
    g_test_add_func("/stage/values/random-sums", test_random_sums);
    g_test_add_func("/stage/values/lists-dice-and-names", test_lists_dice_and_names);
    g_test_add_func("/stage/values/own-colours", test_own_colours);
    g_test_add_func("/stage/values/extending-a-block", test_extending_a_block);
    g_test_add_func("/stage/values/extending-the-library", test_extending_the_library);
    g_test_add_func("/stage/values/extending-inner-blocks", test_extending_inner_blocks);
    g_test_add_func("/stage/values/sections", test_sections);
    g_test_add_func("/stage/values/messages", test_messages);
    g_test_add_func("/stage/values/any-missing-brace-is-blamed-on-its-block",
                    test_any_missing_brace_is_blamed_on_its_block);
    g_test_add_func("/stage/values/copies-count-against-the-limits",
                    test_copies_count_against_the_limits);
    return g_test_run();
}
