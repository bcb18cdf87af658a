#include "commands/stage_starter.h"

#include "shmup/art.h"
#include "shmup/field.h"
#include "shmup/map/tile_map.h"

#include <inttypes.h>

static const char STAGE[] =
    "// A stage for Beatfall. `beatfall stage preview` shows it again each time that you save, "
    "and\n"
    "// `beatfall shmup` plays it. The manual's stage-workbench.md is a tutorial, and\n"
    "// stage-keys.md lists every key.\n"
    "//\n"
    "// Times are beats. The field is 384 x 448 pixels, with (0, 0) at the top left.\n"
    "\n"
    "// Guesses at the song's form: listen in the preview, and move them.\n"
    "$intro  = %.0f\n"
    "$verse  = %.0f\n"
    "$chorus = %.0f\n"
    "$climax = %.0f\n"
    "$end    = %.0f\n"
    "\n"
    "$pulse = %.0f   // beats from one shot to the next: about a second\n"
    "$coral = \"#ff6f91\"\n"
    "\n"
    "Stage %s {\n"
    "  title = %s\n"
    "  chart = %s\n"
    "  // This finds the chart on other computers.\n"
    "  chartSha256 = \"%s\"\n"
    "  // Open it in Tiled. An object whose class is an entity, such as tank, places one.\n"
    "  map = \"" STARTER_MAP "\"  tilesPerBeat = 2 / $pulse\n"
    "\n"
    "  // Sections show on the preview's timeline, where L loops one.\n"
    "  Section { kind = intro   from = $intro   to = $verse }\n"
    "  Section { kind = verse   from = $verse   to = $chorus }\n"
    "  Section { kind = chorus  from = $chorus  to = $climax }\n"
    "  Section { kind = climax  from = $climax  to = $end }\n"
    "\n"
    "  // Four scouts take turns to fire on the chart's notes. To follow one instrument instead,\n"
    "  // name its sound files: onSound = \"kick*\".\n"
    "  Wave scouts { from = $intro  to = $verse  entity = scout  path = hover\n"
    "    at = (72, 70)  count = 4  spacing = (80, 0)  takeTurns = true\n"
    "    Cannon gun { onNotes = any  shootDelay = $pulse  pattern = snipe }\n"
    "  }\n"
    "\n"
    "  Wave { from = $verse  to = $chorus  entity = sentry  path = drift\n"
    "    at = (110, 90)  mirror = true  takeTurns = true\n"
    "    Cannon { every = 2 * $pulse  pattern = ring }\n"
    "  }\n"
    "\n"
    "  // The scouts again, changing only what is given here.\n"
    "  Wave extends scouts { from = $chorus  to = $climax  color = $coral  health = 40\n"
    "    Cannon gun { pattern = trident }\n"
    "  }\n"
    "\n"
    "  Boss { from = $climax  to = $end  entity = guardian  path = hover\n"
    "    Phase \"Arrival\" { from = $climax  health = 300\n"
    "      Cannon { every = 2 * $pulse  pattern = blossom }\n"
    "    }\n"
    "    Phase \"Last Stand\" { from = ($climax + $end) / 2  health = 400  path = sway\n"
    "      // For a sound of your own, put it beside this file: firingSounds = \"boom.wav\"\n"
    "      Cannon { every = $pulse  pattern = blossom  alternate = $pulse\n"
    "               firingSounds = cannon }\n"
    "      Cannon { onNotes = any  shootDelay = 2 * $pulse  pattern = snipe }\n"
    "    }\n"
    "  }\n"
    "}\n"
    "\n"
    "// For a sprite of your own, put it beside this file, facing down, and add:\n"
    "//   renderable = \"boss.png\"  interfaceRenderable = \"boss.png\"\n"
    "Entity guardian extends boss_comet { entityName = \"Guardian\"  color = $coral }\n"
    "\n"
    "// A ring that curls. The preview shows any pattern alone, the library's too.\n"
    "Pattern blossom {\n"
    "  color = $coral\n"
    "  Shot { bullet = rice  count = 18  arc = 360  speed = 90\n"
    "    Easy { count = 11 }\n"
    "    Hyper { count = 26 }\n"
    "    Turn { by = 50  over = 4 }\n"
    "  }\n"
    "}\n";

static char *quoted(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *quoted = g_string_new(g_strdelimit(valid, "\r\n", ' '));
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(quoted, '"'), '"'), FALSE);
}

// One, two, four beats or more, so that they take over half a second.
static double pulse_beats(const Chart *chart) {
    const double fastest_bpm = 100;
    const double most = 1024;
    double beats = 1;
    while (beats < most && chart->main_bpm / beats > fastest_bpm)
        beats *= 2;
    return beats;
}

char *stage_starter_text(const char *name, const Chart *chart, const char *chart_name) {
    const double bar = 4;
    const double parts = 5; // the boss has two
    double first = chart->note_count > 0 ? bar * floor(chart->notes[0].at.beat / bar) : 0;
    double last_s = chart->note_count > 0 ? chart->notes_end_s : chart->end_s;
    double last = floor(tempo_map_at_time(&chart->tempo, fmin(last_s, LIMIT_STAGE_SECONDS)).beat);
    const double latest = 1e8; // keeps a gimmick chart's beats within what a stage may name
    first = fmin(first, latest);
    last = CLAMP(last, first + parts, 2 * latest);
    double part = floor((last - first) / parts);
    if (part >= 2 * bar)
        part = bar * floor(part / bar);
    g_autofree char *title = quoted(name);
    g_autofree char *path = quoted(chart_name);
    return g_strdup_printf(STAGE, first, first + part, first + 2 * part, first + 3 * part, last,
                           pulse_beats(chart), title, title, path, chart->sha256);
}

enum {
    TILE_SIZE = 32,
    COLUMNS = FIELD_WIDTH / TILE_SIZE,
    TERRAIN_SEED = 7,
    HIGH_GROUND = 1 + 15, // as a cell, like the next
    FIRST_PROP = 1 + 28,
    PROP_COUNT = 4,
    PROP_GAP = 89, // cells
    UNIT_GAP_ROWS = 20,
};

// The upper layer has a few props, to show what it is for.
static uint32_t cell_at(const TileMap *terrain, int layer, int column, int row) {
    if (layer == 0)
        return tile_map_cell(terrain, 0, column, row);
    return (row * COLUMNS + column) % PROP_GAP == 0 ? FIRST_PROP + (uint32_t)row % PROP_COUNT : 0;
}

static void append_layer(GString *text, const TileMap *terrain, int layer, const char *name) {
    g_string_append_printf(text,
                           " <layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\">\n"
                           "  <data encoding=\"csv\">\n",
                           layer + 1, name, COLUMNS, terrain->height);
    for (int row = 0; row < terrain->height; row++) {
        for (int column = 0; column < COLUMNS; column++)
            g_string_append_printf(text, "%" PRIu32 ",", cell_at(terrain, layer, column, row));
        g_string_append_c(text, '\n');
    }
    g_string_truncate(text, text->len - strlen(",\n"));
    g_string_append(text, "\n</data>\n </layer>\n");
}

// On dry land, from the bottom up as the ship meets them. Returns how many.
static int append_units(GString *text, const TileMap *terrain) {
    static const char *const CLASSES[] = {"bunker", "tank"};
    int count = 0;
    for (int row = terrain->height - UNIT_GAP_ROWS; row >= 0; row--) {
        for (int column = 1; row >= 0 && column < COLUMNS - 1; column++) {
            if (tile_map_cell(terrain, 0, column, row) != HIGH_GROUND)
                continue;
            count++;
            g_string_append_printf(
                text, "  <object id=\"%d\" type=\"%s\" x=\"%d\" y=\"%d\"><point/></object>\n",
                count, CLASSES[count % 2], column * TILE_SIZE + TILE_SIZE / 2,
                row * TILE_SIZE + TILE_SIZE / 2);
            row -= UNIT_GAP_ROWS;
        }
    }
    return count;
}

char *stage_starter_map(void) {
    g_autofree char *picture = bundled_sheet_path(SHEET_OCEAN);
    const TileSheet sheet = {.path = picture, .tile_width = TILE_SIZE, .tile_height = TILE_SIZE};
    g_autoptr(TileMap) terrain = terrain_new(&sheet, TERRAIN_SEED);
    g_autoptr(GString) units = g_string_new(NULL);
    int unit_count = append_units(units, terrain);
    GString *text = g_string_new(NULL);
    g_string_append_printf(
        text,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"%d\" "
        "height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" nextlayerid=\"4\" "
        "nextobjectid=\"%d\">\n"
        " <tileset firstgid=\"1\" source=\"" STARTER_TILES "/%s.tsx\"/>\n",
        COLUMNS, terrain->height, TILE_SIZE, TILE_SIZE, unit_count + 1, SHEET_NAMES[SHEET_OCEAN]);
    append_layer(text, terrain, 0, "ground");
    append_layer(text, terrain, 1, "props");
    g_string_append_printf(
        text, " <objectgroup id=\"3\" name=\"enemies\">\n%s </objectgroup>\n</map>\n", units->str);
    return g_string_free(text, FALSE);
}
