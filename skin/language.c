#include "skin/language.h"
#include "base/maths.h"
#include "base/rng.h"

#include <math.h>
#include <string.h>

const KindSpec KINDS[KIND_COUNT] = {
    [KIND_IMAGE_SOURCE] = {"image_source", BRACKET_NEW_NAME,
                           .doc = "Names a PNG, JPEG, BMP, TGA, SVG or video file; `[name] = "
                                  "\"path\"` is short for it. It may come after its use. Of two "
                                  "with one name, the first counts, but while its conditions do "
                                  "not hold, the next does."},
    [KIND_FONT_SOURCE] = {"font_source", BRACKET_NEW_NAME,
                          .doc = "Names a font: an installed family, a TrueType or OpenType file, "
                                 "or a bitmap font, in BMFont's text format or ours."},
    [KIND_IMAGE] = {"image", BRACKET_PICTURE,
                    .doc = "A cell of a picture. The source may also be one of the scene's "
                           "pictures, such as `stagefile`."},
    [KIND_RECT] = {"rect", BRACKET_NOTHING, .holds_elements = true,
                   .doc = "A rectangle, rounded panel or gradient. Elements in its braces are "
                          "placed from its top left corner, and fade with its `a`."},
    [KIND_CIRCLE] = {"circle", BRACKET_NOTHING,
                     .doc = "A disc, ring or glow, `w` across and centred on `x` and `y`."},
    [KIND_TRIANGLE] = {"triangle", BRACKET_NOTHING,
                       .doc = "A triangle that fills its box and points up; turn it with `angle`."},
    [KIND_LINE] = {"line", BRACKET_NOTHING,
                   .doc = "A line from `x` and `y` to `x + w` and `y + h`."},
    [KIND_TEXT] = {"text", BRACKET_FONT,
                   .doc = "Text, `h` high (20, or the font's size) and at most `w` wide. Letters "
                          "that the font lacks, such as Japanese ones, come from another."},
    [KIND_NUMBER] = {"number", BRACKET_PICTURE,
                     .doc = "A whole number in digits from a picture. `w` is one digit's width."},
    [KIND_BARGRAPH] = {"bargraph", BRACKET_PICTURE,
                       .doc = "A picture that is squeezed by a value from 0 to 1."},
    [KIND_SLIDER] = {"slider", BRACKET_PICTURE,
                     .doc = "A picture that is moved by a value from 0 to 1."},
    [KIND_GRAPH] = {"graph", BRACKET_NOTHING,
                    .doc = "A series, drawn in a box. Its colours may use `point.value`, `point.x` "
                           "and `point.index`."},
    [KIND_GROUP] =
        {"group", BRACKET_NEW_NAME, .holds_elements = true,
         .doc = "Elements that move, scale, turn, fade and clip together. A component in use "
                "takes the same conditions and braces."},
    [KIND_LIST] = {"list", BRACKET_NOTHING, .holds_elements = true,
                   .doc = "Draws the elements in its braces once for each visible row, where they "
                          "may use `row.` names. `w` and `h` are one row's, which can be clicked."},
    [KIND_BUTTON] = {"button", BRACKET_NOTHING, .holds_elements = true,
                     .doc = "A box that can be clicked. Only the elements in its braces are seen."},
    [KIND_AREA] = {"area", BRACKET_NOTHING, .doc = "A box in which the screen itself draws."},
    [KIND_SOUND] = {"sound", BRACKET_NOTHING,
                    .doc = "Plays a sound file when its conditions begin to hold, and whenever its "
                           "`timer` starts."},
    [KIND_CURSOR] = {"cursor", BRACKET_PICTURE, .doc = "A picture placed from the pointer."},
    [KIND_MOUSEOVER] = {"mouseover", BRACKET_PICTURE,
                        .doc = "A picture that shows while the pointer is in a box."},
    [KIND_NOTE] = {"note", BRACKET_OPTIONAL_PICTURE, .holds_elements = true,
                   .doc = "With a source, gives a lane one of its pictures. With braces, draws the "
                          "lane's notes; the box is a note's when it is due. They are the elements "
                          "in the braces, or else the lane's pictures, or else bars of `color`."},
    [KIND_LANE_HEIGHT] =
        {"lane_height", BRACKET_NOTHING,
         .doc =
             "Says how far notes travel, and which way; without it, down by the first lane's `y`."},
    [KIND_BAR_LINE] = {"bar_line", BRACKET_OPTIONAL_PICTURE,
                       .doc = "A picture, or a bar of `color`, that falls with each measure."},
    [KIND_GAUGE] = {"groovegauge", BRACKET_OPTIONAL_PICTURE,
                    .doc = "With a source, gives the gauge one of its pictures. With braces, draws "
                           "its cells; the box is the first cell's. Without pictures they are bars "
                           "of `color`, and of `color2` from the clear line on."},
    [KIND_JUDGE] = {"judge", BRACKET_PICTURE,
                    .doc = "A picture that is moved by `dx` and `dy` for each digit of a number."},
    [KIND_BGA] = {"bga", BRACKET_NOTHING,
                  .doc = "The song's animation with its layers. A picture under 256 by 256 keeps "
                         "its share of such a square, at the top centre."},
    [KIND_SONGBAR] = {"songbar", BRACKET_OPTIONAL_PICTURE,
                      .doc = "With a source, gives a type of row its picture. With braces, places "
                             "the next row of the song list. `list` is the shorter way."},
    [KIND_SONGBAR_CENTER] = {"songbar_center", BRACKET_NOTHING,
                             .doc = "Says which `songbar` is the selected row."},
    [KIND_SONGBAR_TEXT] = {"songbar_text", BRACKET_FONT,
                           .doc = "Each row's title, placed from its `songbar`."},
    [KIND_SONGBAR_LAMP] = {"songbar_lamp", BRACKET_PICTURE,
                           .doc = "A picture on each song's row that has this lamp."},
    [KIND_SONGBAR_LEVEL] = {"songbar_level", BRACKET_PICTURE,
                            .doc = "The level on each song's row that has this difficulty."},
};

bool kind_from_name(const char *name, Kind *kind) {
    for (Kind each = 0; each < KIND_COUNT; each++) {
        if (strcmp(KINDS[each].name, name) == 0) {
            *kind = each;
            return true;
        }
    }
    return false;
}

#define CONDITION .is_condition = true

const LocalSpec LOCALS[LOCAL_COUNT] = {
    [LOCAL_HOVER] = {"hover", KIND_COUNT,
                     "The pointer is over the nearest enclosing row, button, rect or group that "
                     "has a size.",
                     CONDITION},
    [LOCAL_POINTER_X] = {"pointer.x", KIND_COUNT, .doc = "Where the pointer is on the canvas."},
    [LOCAL_POINTER_Y] = {"pointer.y", KIND_COUNT, .doc = "The same, downwards."},
    [LOCAL_ROW_INDEX] = {"row.index", KIND_LIST,
                         .doc = "The row's place in the whole list, from 0."},
    [LOCAL_ROW_SELECTED] = {"row.selected", KIND_LIST, "It is the selected row.", CONDITION},
    [LOCAL_ROW_OFFSET] = {"row.offset", KIND_LIST,
                          .doc =
                              "Rows below the selection. It changes smoothly as the list scrolls."},
    [LOCAL_NOTE_LONG] = {"note.long", KIND_NOTE, "It is a long note.", CONDITION},
    [LOCAL_NOTE_MINE] = {"note.mine", KIND_NOTE, "It is a mine.", CONDITION},
    [LOCAL_NOTE_HELD] = {"note.held", KIND_NOTE, "It is being held.", CONDITION},
    [LOCAL_NOTE_MISSED] = {"note.missed", KIND_NOTE, "It is a long note that was missed or let go.",
                           CONDITION},
    [LOCAL_NOTE_CN] = {"note.cn", KIND_NOTE,
                       "It is a long note whose release is judged: a CN or an HCN.", CONDITION},
    [LOCAL_NOTE_HCN] = {"note.hcn", KIND_NOTE,
                        "It is an HCN, whose body fills or drains the gauge.", CONDITION},
    [LOCAL_NOTE_RECOVERING] = {"note.recovering", KIND_NOTE,
                               "It is an HCN that was missed or let go, and is being held again.",
                               CONDITION},
    [LOCAL_NOTE_LENGTH] = {"note.length", KIND_NOTE,
                           .doc = "How far a long note's end is from its start."},
    [LOCAL_NOTE_POSITION] = {"note.position", KIND_NOTE,
                             .doc = "0 when due, and 1 where notes enter."},
    [LOCAL_POINT_INDEX] = {"point.index", KIND_GRAPH,
                           .doc = "The point's place in the series, from 0."},
    [LOCAL_POINT_X] = {"point.x", KIND_GRAPH, .doc = "How far across it is, 0 to 1."},
    [LOCAL_POINT_VALUE] = {"point.value", KIND_GRAPH, .doc = "Its value."},
};

const MemberSpec MEMBERS[MEMBER_COUNT] = {
    [MEMBER_LIST_COUNT] = {"count", SKIN_LIST, "How many rows it has."},
    [MEMBER_LIST_SELECTED] = {"selected", SKIN_LIST, "The selected row, from 0; -1 for none."},
    [MEMBER_SERIES_COUNT] = {"count", SKIN_SERIES, "How many points it has."},
    [MEMBER_SERIES_MIN] = {"min", SKIN_SERIES, "The bottom of its graph."},
    [MEMBER_SERIES_MAX] = {"max", SKIN_SERIES, "The top of its graph."},
};

#define OF(kind) (1U << KIND_##kind)
#define WORDS(...) .words = ((const Word[]){__VA_ARGS__, {0}})

// Families of elements that share parameters.
#define DIGITS (OF(NUMBER) | OF(SONGBAR_LEVEL))
#define PICTURES                                                                              \
    (OF(IMAGE) | DIGITS | OF(BARGRAPH) | OF(SLIDER) | OF(CURSOR) | OF(MOUSEOVER) | OF(NOTE) | \
     OF(BAR_LINE) | OF(GAUGE) | OF(JUDGE) | OF(SONGBAR) | OF(SONGBAR_LAMP))
#define TEXTS (OF(TEXT) | OF(SONGBAR_TEXT))
#define BOXES (OF(RECT) | OF(CIRCLE))
#define TURNING (PICTURES | TEXTS | BOXES | OF(TRIANGLE) | OF(BGA))
#define PAINTED (TURNING | OF(LINE) | OF(GRAPH))
#define TINTED (PAINTED | OF(GROUP) | OF(LIST) | OF(BUTTON))
#define PLACED (TINTED | OF(AREA))
#define TIMED (PLACED | OF(SOUND))
#define ANCHORED (PLACED & ~(OF(LINE) | OF(LIST)))

#define WHITE 0xffffffffU
#define BLACK 0x000000ffU

#define DIRECTIONS                                                                  \
    WORDS({"up", DIRECTION_UP}, {"down", DIRECTION_DOWN}, {"left", DIRECTION_LEFT}, \
          {"right", DIRECTION_RIGHT})

// clang-format off
const ParamSpec PARAMS[PARAM_COUNT] = {
    [PARAM_X] = {"x", PLACED, TAKES_NUMBER, .doc = "Where the anchor lands, from the left."},
    [PARAM_Y] = {"y", PLACED, TAKES_NUMBER, .doc = "The same, from the top."},
    [PARAM_W] = {"w", PLACED, TAKES_NUMBER,
        .doc = "The width; a picture's cell's by default. A negative one extends to the left."},
    [PARAM_H] = {"h", PLACED, TAKES_NUMBER, .doc = "The height. A negative one extends upwards."},
    [PARAM_AX] = {"ax", ANCHORED, TAKES_NUMBER, WORDS({"left", 0}, {"center", 0.5}, {"right", 1}),
        .doc = "The anchor, about which it turns and scales. For a picture, in its cell's pixels."},
    [PARAM_AY] = {"ay", ANCHORED, TAKES_NUMBER, WORDS({"top", 0}, {"center", 0.5}, {"bottom", 1}),
        .doc = "The same, downwards."},
    [PARAM_ANGLE] = {"angle", TURNING | OF(GROUP), TAKES_NUMBER,
        .doc = "Degrees clockwise. A group turns all that it holds."},
    [PARAM_COLOR] = {"color", TINTED, TAKES_COLOR, .initial = WHITE,
        .doc = "The colour. It tints a picture or a group."},
    [PARAM_R] = {"r", TINTED, TAKES_NUMBER, .initial = 255, .doc = "Scales the red, 0 to 255."},
    [PARAM_G] = {"g", TINTED, TAKES_NUMBER, .initial = 255, .doc = "Scales the green."},
    [PARAM_B] = {"b", TINTED, TAKES_NUMBER, .initial = 255, .doc = "Scales the blue."},
    [PARAM_A] = {"a", TINTED, TAKES_NUMBER, .initial = 255, .doc = "The opacity, 0 to 255."},
    [PARAM_BLEND] = {"blend", PAINTED, TAKES_WORD,
        WORDS({"alpha", DRAW_BLEND_ALPHA}, {"add", DRAW_BLEND_ADD}, {"sub", DRAW_BLEND_SUBTRACT},
              {"mul", DRAW_BLEND_MULTIPLY}, {"invert", DRAW_BLEND_INVERT},
              {"invert_back", DRAW_BLEND_INVERT_BACK}, {"none", BLEND_NONE}),
        .doc = "How it joins what is under it. `invert` inverts its own colour, `invert_back` what "
               "is under it, and `none` ignores `a`."},
    [PARAM_FILTER] = {"filter", PICTURES | TEXTS | OF(BGA), TAKES_CONDITION,
        .doc = "Smooths a picture when it is scaled. SVG, the scene's pictures and `bga` do so "
               "by default."},
    [PARAM_MIRROR] = {"mirror", PICTURES, TAKES_CONDITION, .initial = true,
        .doc = "A negative size mirrors the picture."},
    [PARAM_COLOR2] = {"color2", BOXES | TEXTS | OF(GRAPH) | OF(GAUGE), TAKES_COLOR,
        .initial = WHITE,
        .doc = "Where a gradient ends; a gauge's colour from its clear line on."},
    [PARAM_GRADIENT] = {"gradient", BOXES | TEXTS, TAKES_WORD, .initial = DRAW_GRADIENT_VERTICAL,
        WORDS({"vertical", DRAW_GRADIENT_VERTICAL}, {"horizontal", DRAW_GRADIENT_HORIZONTAL},
              {"radial", DRAW_GRADIENT_RADIAL}),
        .doc = "Which way `color` runs to `color2`: down, to the right or, but for text, outwards."},
    [PARAM_RADIUS] = {"radius", OF(RECT) | OF(NOTE) | OF(GAUGE) | OF(GRAPH), TAKES_NUMBER,
        .doc = "Rounds the corners of a rectangle or of bars."},
    [PARAM_BORDER] = {"border", BOXES, TAKES_NUMBER, .doc = "The width of a border inside it."},
    [PARAM_BORDER_COLOR] = {"border_color", BOXES, TAKES_COLOR, .initial = WHITE,
        .doc = "The border's colour."},
    [PARAM_THICKNESS] = {"thickness", OF(LINE) | OF(GRAPH), TAKES_NUMBER, .initial = 2,
        .doc = "The width of a line, or the radius of a point."},
    [PARAM_WEIGHT] = {"weight", TEXTS, TAKES_NUMBER,
        WORDS({"regular", DRAW_WEIGHT_REGULAR}, {"bold", DRAW_WEIGHT_BOLD}),
        .doc = "100 to 900; the font's by default."},
    [PARAM_OUTLINE] = {"outline", TEXTS, TAKES_NUMBER, .doc = "The width of an outline."},
    [PARAM_OUTLINE_COLOR] = {"outline_color", TEXTS, TAKES_COLOR, .initial = BLACK,
        .doc = "The outline's colour."},
    [PARAM_SHADOW_X] = {"shadow_x", TEXTS, TAKES_NUMBER,
        .doc = "How far to the right a shadow falls."},
    [PARAM_SHADOW_Y] = {"shadow_y", TEXTS, TAKES_NUMBER, .doc = "How far down it falls."},
    [PARAM_SHADOW_COLOR] = {"shadow_color", TEXTS, TAKES_COLOR, .initial = BLACK,
        .doc = "The shadow's colour."},
    [PARAM_MARGIN] = {"margin", TEXTS, TAKES_NUMBER, .doc = "Added between letters."},
    [PARAM_OVERFLOW] = {"overflow", TEXTS, TAKES_WORD,
        WORDS({"squeeze", OVERFLOW_SQUEEZE}, {"shrink", OVERFLOW_SHRINK}, {"cut", OVERFLOW_CUT},
              {"wrap", OVERFLOW_WRAP}),
        .doc = "What text wider than `w` does. `cut` leaves out its middle, and `shrink` makes it "
               "up to 30% smaller before that."},
    [PARAM_LINE_HEIGHT] = {"line_height", TEXTS, TAKES_NUMBER, .initial = 1.4,
        .doc = "The step between wrapped lines, as a multiple of `h`."},
    [PARAM_SCALE] = {"scale", OF(GROUP), TAKES_NUMBER, .initial = 1,
        .doc = "Scales what it holds."},
    [PARAM_CLIP] = {"clip", OF(GROUP) | OF(LIST) | OF(RECT), TAKES_CONDITION,
        .doc = "Cuts off what it holds at its edges."},
    [PARAM_ROW_DX] = {"dx", OF(LIST), TAKES_NUMBER, .doc = "The step across to the next row."},
    [PARAM_ROW_DY] = {"dy", OF(LIST), TAKES_NUMBER,
        .doc = "The step down to the next row; `h`, if neither step is given."},
    [PARAM_REVEAL] = {"reveal", OF(GRAPH), TAKES_NUMBER, .initial = 1,
        .doc = "How much of it is drawn from the left, 0 to 1."},
    [PARAM_GAP] = {"gap", OF(GRAPH), TAKES_NUMBER, .doc = "The space between bars."},

    [PARAM_NAME] = {"name", TIMED | OF(LANE_HEIGHT), TAKES_LITERAL,
        .doc = "Makes it a part that an extending skin can alter."},
    [PARAM_TIMER] = {"timer", TIMED, TAKES_TIMER,
        .doc = "The time for `cycle`, `from` and `until`; `scene` by default. A condition counts "
               "from when it began to hold."},
    [PARAM_FROM] = {"from", TIMED, TAKES_NUMBER,
        .doc = "Hides it while the timer is off or before this time."},
    [PARAM_UNTIL] = {"until", TIMED, TAKES_NUMBER, .initial = INFINITY,
        .doc = "Hides it while the timer is off or after this time."},
    [PARAM_SRC_X] = {"x", PICTURES, TAKES_NUMBER, .doc = "The first cell's left in the picture."},
    [PARAM_SRC_Y] = {"y", PICTURES, TAKES_NUMBER, .doc = "Its top."},
    [PARAM_SRC_W] = {"w", PICTURES, TAKES_NUMBER, WORDS({"auto", SIZE_AUTO}),
        .doc = "One cell's width; the whole picture's by default. `auto` shares it among `nx`."},
    [PARAM_SRC_H] = {"h", PICTURES, TAKES_NUMBER, WORDS({"auto", SIZE_AUTO}),
        .doc = "One cell's height."},
    [PARAM_NX] = {"nx", PICTURES, TAKES_CONSTANT, .initial = 1, .doc = "Cells across."},
    [PARAM_NY] = {"ny", PICTURES, TAKES_CONSTANT, .initial = 1,
        .doc = "Cells down. They count across first."},
    [PARAM_CYCLE] = {"cycle", PICTURES, TAKES_NUMBER, .doc = "Seconds to run through all cells."},
    [PARAM_CELL] = {"cell", PICTURES, TAKES_NUMBER, .doc = "Picks the cell, or the first of a cycle."},
    [PARAM_FIT] = {"fit", OF(IMAGE) | OF(BGA), TAKES_WORD,
        WORDS({"stretch", FIT_STRETCH}, {"contain", FIT_CONTAIN}, {"cover", FIT_COVER}),
        .doc = "`contain` keeps its proportions inside the box, and `cover` crops it to fill the box."},
    [PARAM_PATH] = {"path", OF(IMAGE_SOURCE) | OF(FONT_SOURCE) | OF(SOUND), TAKES_LITERAL,
        .positional = true,
        .doc = "The file, from the skin's folder. Letter case and `\\` or `/` do not matter."},
    [PARAM_COLOR_KEY] = {"color_key", OF(IMAGE_SOURCE) | OF(FONT_SOURCE), TAKES_COLOR,
        .doc = "A colour that is clear, in a picture that has no alpha."},
    [PARAM_FAMILY] = {"family", OF(FONT_SOURCE), TAKES_LITERAL, .doc = "An installed font; `Inter:italic` is its italic."},
    [PARAM_FONT_SIZE] = {"size", OF(FONT_SOURCE), TAKES_CONSTANT, .initial = 20,
        .doc = "The height of text that gives no `h`."},
    [PARAM_FONT_WEIGHT] = {"weight", OF(FONT_SOURCE), TAKES_CONSTANT, .initial = DRAW_WEIGHT_REGULAR,
        WORDS({"regular", DRAW_WEIGHT_REGULAR}, {"bold", DRAW_WEIGHT_BOLD}),
        .doc = "100 to 900, or a thickness from 0 to 9, which is bold from 7."},
    [PARAM_FONT_TYPE] = {"type", OF(FONT_SOURCE), TAKES_WORD,
        WORDS({"default", 0}, {"aa", 0}, {"edge", 1}, {"edgeaa", 1}),
        .doc = "The two with `edge` have a thin outline."},
    [PARAM_FALLBACK] = {"fallback", OF(FONT_SOURCE), TAKES_CONDITION,
        .doc = "Letters that a bitmap font lacks come from the default font, and are not `?`."},
    [PARAM_TEXT] = {"text", OF(TEXT), TAKES_TEXT, .positional = true, .doc = "What it says."},
    [PARAM_TEXT_ID] = {"id", OF(TEXT), TAKES_TEXT_ID, .doc = "The name of a text to show instead."},
    [PARAM_NUMBER_ID] = {"id", OF(NUMBER) | OF(JUDGE), TAKES_NUMBER_ID, .positional = true,
        .doc = "The number."},
    [PARAM_DIGITS] = {"digit", DIGITS, TAKES_CONSTANT,
        .doc = "How many places it has, a sign's included; higher digits are cut. By default, as "
               "many as it needs."},
    [PARAM_NUMBER_TYPE] = {"type", DIGITS, TAKES_CONSTANT, .initial = DIGITS_PLAIN,
        .doc = "Cells in a set. 10: the digits. 11: and one for empty places. 24: those and a "
               "sign, then the same for negative numbers. Further sets animate."},
    [PARAM_CENTER] = {"center", DIGITS, TAKES_CONDITION,
        .doc = "Centres the digits on `x`, with no empty places."},
    [PARAM_ALIGN] = {"align", DIGITS, TAKES_WORD, .initial = 1,
        WORDS({"right", 1}, {"center", 0.5}, {"left", 0}),
        .doc = "Where the digits stand among the places. Only `right` draws the empty ones."},
    [PARAM_PAD] = {"pad", DIGITS, TAKES_WORD, .initial = true,
        WORDS({"fill", true}, {"blank", false}), .doc = "Whether empty places are drawn."},
    [PARAM_BAR_ID] = {"id", OF(BARGRAPH) | OF(SLIDER), TAKES_BAR_ID, .positional = true,
        .doc = "The value, 0 to 1."},
    [PARAM_BAR_DIRECTION] = {"direction", OF(BARGRAPH), TAKES_WORD,
        WORDS({"horizontal", false}, {"vertical", true}), .doc = "Whether `w` or `h` is scaled."},
    [PARAM_SLIDE_DIRECTION] = {"direction", OF(SLIDER), TAKES_WORD, DIRECTIONS,
        .doc = "Which way it moves."},
    [PARAM_RANGE] = {"range", OF(SLIDER), TAKES_NUMBER, .doc = "How far it moves at 1."},
    [PARAM_SERIES_ID] = {"id", OF(GRAPH), TAKES_SLOT, .slot_kind = SKIN_SERIES, .positional = true,
        .doc = "The series."},
    [PARAM_STYLE] = {"style", OF(GRAPH), TAKES_WORD,
        WORDS({"line", STYLE_LINE}, {"area", STYLE_AREA}, {"bars", STYLE_BARS},
              {"points", STYLE_POINTS}, {"steps", STYLE_STEPS}),
        .doc = "How it is drawn. An area and bars run from `color` down to `color2`. With `steps` "
               "each value holds until the next."},
    [PARAM_STACKED] = {"stacked", OF(GRAPH), TAKES_CONDITION,
        .doc = "A series such as `notes_by_second[2]` stands on the sum of those before it."},
    [PARAM_MIN] = {"min", OF(GRAPH), TAKES_NUMBER,
        .doc = "The value at the bottom; the series's own by default."},
    [PARAM_MAX] = {"max", OF(GRAPH), TAKES_NUMBER, .doc = "The value at the top."},
    [PARAM_LIST_ID] = {"id", OF(LIST), TAKES_SLOT, .slot_kind = SKIN_LIST, .positional = true,
        .doc = "The list."},
    [PARAM_ROWS] = {"rows", OF(LIST), TAKES_CONSTANT, .initial = 10,
        .doc = "How many rows are in view."},
    [PARAM_CENTER_ROW] = {"center", OF(LIST), TAKES_NUMBER,
        .doc = "The row, from 0, at which the selection is kept; the middle one by default."},
    [PARAM_SCROLL] = {"scroll", OF(LIST), TAKES_WORD,
        WORDS({"stop", SCROLL_STOP}, {"fixed", SCROLL_FIXED}, {"wrap", SCROLL_WRAP}),
        .doc = "At its ends the list stops scrolling, leaves rows empty, or goes round."},
    [PARAM_BUTTON_ID] = {"id", OF(BUTTON), TAKES_SLOT, .slot_kind = SKIN_BUTTON, .positional = true,
        .doc = "The button."},
    [PARAM_AREA_ID] = {"id", OF(AREA), TAKES_SLOT, .slot_kind = SKIN_AREA, .positional = true,
        .doc = "The area."},
    [PARAM_VOLUME] = {"volume", OF(SOUND), TAKES_NUMBER, .initial = 1,
        .doc = "A share of the player's effect volume, 0 to 1, when it starts."},
    [PARAM_LOOP] = {"loop", OF(SOUND), TAKES_CONDITION,
        .doc = "It repeats for as long as its conditions hold."},
    [PARAM_MX] = {"mx", OF(MOUSEOVER), TAKES_NUMBER, .doc = "The left of the pointer's box."},
    [PARAM_MY] = {"my", OF(MOUSEOVER), TAKES_NUMBER, .doc = "Its top."},
    [PARAM_MW] = {"mw", OF(MOUSEOVER), TAKES_NUMBER, .doc = "Its width."},
    [PARAM_MH] = {"mh", OF(MOUSEOVER), TAKES_NUMBER, .doc = "Its height."},
    [PARAM_LANE] = {"index", OF(NOTE), TAKES_CONSTANT, .positional = true,
        .doc = "The lane, as in `$lanes`."},
    [PARAM_NOTE_TYPE] = {"type", OF(NOTE), TAKES_WORD,
        WORDS({"note", NOTE_PART_NOTE}, {"mine", NOTE_PART_MINE}, {"long_begin", NOTE_PART_BEGIN},
              {"long_end", NOTE_PART_END}, {"long_body_on", NOTE_PART_BODY_ON},
              {"long_body_off", NOTE_PART_BODY_OFF}),
        .doc = "Which picture this is. Of several, the first whose conditions hold is used."},
    [PARAM_LONG_KIND] = {"long", OF(NOTE), TAKES_WORD, .initial = LONG_KIND_ANY,
        WORDS({"any", LONG_KIND_ANY}, {"ln", SKIN_LONG_LN}, {"cn", SKIN_LONG_CN},
              {"hcn", SKIN_LONG_HCN}),
        .doc = "Which long notes the picture is for. One for `cn` serves HCNs too."},
    [PARAM_BODY] = {"body", OF(NOTE), TAKES_WORD, WORDS({"under", false}, {"between", true}),
        .doc = "A long note's body runs under its ends to their middles, or only between them."},
    [PARAM_LANE_HEIGHT] = {"value", OF(LANE_HEIGHT), TAKES_NUMBER, .initial = 100,
        .positional = true, .doc = "From where notes enter to where they are due."},
    [PARAM_LANE_DIRECTION] = {"direction", OF(LANE_HEIGHT), TAKES_WORD, DIRECTIONS,
        .initial = DIRECTION_DOWN, .doc = "Which way notes and bar lines travel."},
    [PARAM_GAUGE_TYPE] = {"type", OF(GAUGE), TAKES_WORD,
        WORDS({"normal_on", GAUGE_PART_NORMAL_ON}, {"normal_off", GAUGE_PART_NORMAL_OFF},
              {"hard_on", GAUGE_PART_HARD_ON}, {"hard_off", GAUGE_PART_HARD_OFF},
              {"exhard_on", GAUGE_PART_EXHARD_ON}, {"exhard_off", GAUGE_PART_EXHARD_OFF}),
        .doc = "Which picture this is. The hard ones are used from the clear line on."},
    [PARAM_GAUGE_VALUE] = {"value", OF(GAUGE), TAKES_NUMBER, .doc = "0 to 100; `gauge` by default."},
    [PARAM_GAUGE_BORDER] = {"clear", OF(GAUGE), TAKES_NUMBER,
        .doc = "The clear line; `gauge_border` by default."},
    [PARAM_CELLS] = {"cells", OF(GAUGE), TAKES_CONSTANT, .initial = 50,
        .doc = "How many cells it has."},
    [PARAM_ANIMATE] = {"animate", OF(GAUGE), TAKES_CONDITION, .initial = true,
        .doc = "The two cells behind the tip flicker."},
    [PARAM_DX] = {"dx", OF(GAUGE) | OF(JUDGE), TAKES_NUMBER, .doc = "The step across."},
    [PARAM_DY] = {"dy", OF(GAUGE) | OF(JUDGE), TAKES_NUMBER, .doc = "The step down."},
    [PARAM_SHOW_BASE] = {"base", OF(BGA), TAKES_CONDITION, .initial = true,
        .doc = "Shows the main picture."},
    [PARAM_SHOW_LAYER] = {"layer", OF(BGA), TAKES_CONDITION, .initial = true,
        .doc = "Shows the layer."},
    [PARAM_SHOW_MISS] = {"miss", OF(BGA), TAKES_CONDITION, .initial = true,
        .doc = "Shows the picture for a miss."},
    [PARAM_SONGBAR_TYPE] = {"type", OF(SONGBAR), TAKES_WORD,
        WORDS({"song", 0}, {"song_folder", 1}, {"custom_folder", 2}, {"folder", 3}),
        .doc = "Which rows the picture is for."},
    [PARAM_SONGBAR_INDEX] = {"index", OF(SONGBAR_CENTER), TAKES_CONSTANT, .positional = true,
        .doc = "The row, from 0."},
    [PARAM_LAMP_TYPE] = {"type", OF(SONGBAR_LAMP), TAKES_WORD,
        WORDS({"noplay", 0}, {"failed", 1}, {"assist", 2}, {"easy", 3}, {"clear", 4}, {"hard", 5},
              {"exhard", 6}, {"fullcombo", LAMP_WORD_FULL_COMBO}),
        .doc = "The lamp."},
    [PARAM_DIFFICULTY] = {"difficulty", OF(SONGBAR_LEVEL), TAKES_CONSTANT,
        WORDS({"undefined", 0}, {"beginner", 1}, {"normal", 2}, {"hyper", 3}, {"another", 4},
              {"insane", 5}),
        .doc = "The difficulty."},
};
// clang-format on

DrawColor color_unpack(double color) {
    return draw_color(color >= 0 && color <= UINT32_MAX ? (uint32_t)color : 0);
}

static double color_pack(double red, double green, double blue, double alpha) {
    return (uint32_t)color_channel(red) << 24 | (uint32_t)color_channel(green) << 16 |
           (uint32_t)color_channel(blue) << 8 | color_channel(alpha);
}

DrawColor color_between(DrawColor from, DrawColor to, double share) {
    return (DrawColor){color_channel(maths_lerp(from.r, to.r, share)),
                       color_channel(maths_lerp(from.g, to.g, share)),
                       color_channel(maths_lerp(from.b, to.b, share)),
                       color_channel(maths_lerp(from.a, to.a, share))};
}

double color_mix(double from, double to, double share) {
    DrawColor mixed = color_between(color_unpack(from), color_unpack(to), share);
    return color_pack(mixed.r, mixed.g, mixed.b, mixed.a);
}

static double apply_min(const double *x, int count) {
    double least = x[0];
    for (int i = 1; i < count; i++)
        least = MIN(least, x[i]);
    return least;
}

static double apply_max(const double *x, int count) {
    double most = x[0];
    for (int i = 1; i < count; i++)
        most = MAX(most, x[i]);
    return most;
}

static double apply_clamp(const double *x, int count) {
    return CLAMP(x[0], x[1], x[2]);
}

static double apply_abs(const double *x, int count) {
    return fabs(x[0]);
}

static double apply_floor(const double *x, int count) {
    return floor(x[0]);
}

static double apply_ceil(const double *x, int count) {
    return ceil(x[0]);
}

static double apply_round(const double *x, int count) {
    return round(x[0]);
}

static double apply_sqrt(const double *x, int count) {
    return x[0] > 0 ? sqrt(x[0]) : 0;
}

static double apply_pow(const double *x, int count) {
    double power = pow(x[0], x[1]);
    return isfinite(power) ? power : 0;
}

static double apply_sin(const double *x, int count) {
    double sine = 0;
    double cosine = 0;
    maths_sincos_degrees(x[0], &sine, &cosine);
    return sine;
}

static double apply_cos(const double *x, int count) {
    return apply_sin((const double[]){x[0] + 90}, 1);
}

static double apply_lerp(const double *x, int count) {
    return maths_lerp(x[0], x[1], x[2]);
}

static double apply_digits(const double *x, int count) {
    return fabs(x[0]) < 10 ? 1 : floor(log10(floor(fabs(x[0])))) + 1;
}

static double apply_noise(const double *x, int count) {
    uint64_t bits[2] = {0};
    memcpy(bits, x, (size_t)count * sizeof *x);
    Rng rng = rng_keyed(0, bits[0], bits[1]);
    return rng_unit(&rng);
}

static double apply_rgb(const double *x, int count) {
    return color_pack(x[0], x[1], x[2], count > 3 ? x[3] : 255);
}

// One channel of an HSV colour; `turn` is how many sixths its peak lies from red's.
static double hsv_channel(const double *hsv, double turn) {
    double sixths = turn + hsv[0] / 60;
    sixths -= 6 * floor(sixths / 6);
    double fall = CLAMP(MIN(sixths, 4 - sixths), 0, 1);
    return 255 * hsv[2] * (1 - hsv[1] * fall);
}

static double apply_hsv(const double *x, int count) {
    return color_pack(hsv_channel(x, 5), hsv_channel(x, 3), hsv_channel(x, 1), 255);
}

static double apply_mix(const double *x, int count) {
    return color_mix(x[0], x[1], CLAMP(x[2], 0, 1));
}

static double apply_alpha(const double *x, int count) {
    DrawColor color = color_unpack(x[0]);
    return color_pack(color.r, color.g, color.b, x[1]);
}

const FunctionSpec FUNCTIONS[] = {
    {"min", "a, b, …", "The least of up to four.", "nnNN", TYPE_NUMBER, apply_min},
    {"max", "a, b, …", "The greatest of up to four.", "nnNN", TYPE_NUMBER, apply_max},
    {"clamp", "x, low, high", "`x`, kept within bounds.", "nnn", TYPE_NUMBER, apply_clamp},
    {"abs", "x", "`x` without its sign.", "n", TYPE_NUMBER, apply_abs},
    {"floor", "x", "Rounds down.", "n", TYPE_NUMBER, apply_floor},
    {"ceil", "x", "Rounds up.", "n", TYPE_NUMBER, apply_ceil},
    {"round", "x", "Rounds, halves away from zero.", "n", TYPE_NUMBER, apply_round},
    {"sqrt", "x", "The square root; 0 for a negative number.", "n", TYPE_NUMBER, apply_sqrt},
    {"pow", "x, exponent", "`x` to a power; 0 where there is none.", "nn", TYPE_NUMBER, apply_pow},
    {"sin", "degrees", "The sine.", "n", TYPE_NUMBER, apply_sin},
    {"cos", "degrees", "The cosine.", "n", TYPE_NUMBER, apply_cos},
    {"lerp", "a, b, share", "`a` at 0 and `b` at 1.", "nnn", TYPE_NUMBER, apply_lerp},
    {"digits", "x", "How many digits its whole part has.", "n", TYPE_NUMBER, apply_digits},
    {"noise", "a, b", "From 0 to 1 as if at random, but the same for the same one or two numbers.",
     "nN", TYPE_NUMBER, apply_noise},
    {"rgb", "r, g, b, a", "A colour from 0 to 255 each; `a` is optional.", "nnnN", TYPE_COLOR,
     apply_rgb},
    {"hsv", "degrees, saturation, value", "A colour; the last two are 0 to 1.", "nnn", TYPE_COLOR,
     apply_hsv},
    {"mix", "a, b, share", "Colour `a` at 0 and `b` at 1.", "ccn", TYPE_COLOR, apply_mix},
    {"alpha", "color, a", "The colour with this opacity, 0 to 255.", "cn", TYPE_COLOR, apply_alpha},
    {"width", "text, h, weight", "The width of text in the default font; `weight` is optional.",
     "tnN", TYPE_NUMBER, NULL},
    {"since", "condition", "A timer that runs while the condition holds, from when it began to.",
     "b", TYPE_NUMBER, NULL},
    {"len", "list", "How many items it has.", "l", TYPE_NUMBER, NULL},
    {0},
};

const FunctionSpec *function_from_name(const char *name) {
    for (const FunctionSpec *function = FUNCTIONS; function->name; function++) {
        if (strcmp(function->name, name) == 0)
            return function;
    }
    return NULL;
}

const WordSpec DIRECTIVES[DIRECTIVE_COUNT] = {
    [DIRECTIVE_IF] = {"IF", "$name",
                      "Keeps the lines up to `#ELSEIF`, `#ELSE` or `#ENDIF` if a condition over "
                      "definitions, options and the key mode holds. An undefined name is false."},
    [DIRECTIVE_ELSEIF] = {"ELSEIF", "$name", "The same, if no earlier branch was kept."},
    [DIRECTIVE_ELSE] = {"ELSE", "", "Keeps its lines if no earlier branch was kept."},
    [DIRECTIVE_ENDIF] = {"ENDIF", "", "Ends an `#IF`."},
    [DIRECTIVE_DEFINE] = {"DEFINE", "$name: value",
                          "Defines a constant for the lines below. Without a value it is true."},
    [DIRECTIVE_UNDEF] = {"UNDEF", "$name", "Ends a definition."},
    [DIRECTIVE_INCLUDE] = {"INCLUDE", "\"path\"",
                           "Inserts a file's lines. A missing file is skipped with a warning."},
    [DIRECTIVE_EXTENDS] = {"EXTENDS", "\"default\"",
                           "Starts from another skin, given by its name, folder or file."},
    [DIRECTIVE_OPTION] = {"OPTION", "\"Title\", $a: \"Label\", $b: \"Label\"",
                          "Lets the player choose a label, whose name is then true. The first is "
                          "the default. With `$size = 12: \"Normal\", 8: \"Thin\"`, one name takes "
                          "the chosen value."},
    [DIRECTIVE_NUMBER] =
        {"NUMBER", "\"Title\", $name: default, low..high, step",
         "Lets the player set a number within a range. The step is 1 if left out."},
    [DIRECTIVE_FILE] = {"FILE", "\"Title\", $name: \"regex\", \"default path\"",
                        "Lets the player choose among the skin's files whose paths match."},
    [DIRECTIVE_TITLE] = {"TITLE", "\"text\"", "The skin's name."},
    [DIRECTIVE_AUTHOR] = {"AUTHOR", "\"text\"", "Who made it."},
    [DIRECTIVE_TYPE] = {"TYPE", "\"play\"",
                        "The scene. Without it, the one that the file is named after, or play. "
                        "`7keys` is play for 5 and 7 keys only."},
    [DIRECTIVE_MODES] =
        {"MODES", "\"5k\", \"7k\"",
         "The key modes that the skin is made for; by default all but 24k and 48k."},
    [DIRECTIVE_RESOLUTION] = {"RESOLUTION", "\"1280x720\"",
                              "The canvas: `WxH`, `sd` (640x480) or `hd` (1280x720, the default)."},
    [DIRECTIVE_STARTINPUT] = {"STARTINPUT", "0.5", "Seconds before input is taken; not in play."},
    [DIRECTIVE_LOADEND] = {"LOADEND", "1", "The least seconds before `ready` starts."},
    [DIRECTIVE_READY] = {"READY", "1", "Seconds from `ready` to `play`."},
    [DIRECTIVE_FADEOUT] = {"FADEOUT", "0.5", "How long `fade_out` runs."},
    [DIRECTIVE_CLOSE] = {"CLOSE", "1", "How long `close` runs."},
    [DIRECTIVE_SCENETIME] = {"SCENETIME", "2", "The decide scene's length, its fade included."},
};

const WordSpec EDITS[EDIT_COUNT] = {
    [EDIT_REMOVE] = {"remove", "remove[part]", "Leaves out a part of the extended skin."},
    [EDIT_REPLACE] = {"replace", "replace[part] { … }", "Draws other elements in its place."},
    [EDIT_CHANGE] = {"change", "change[part](…) <…> { … }",
                     "Gives it other parameters, more conditions and more elements."},
    [EDIT_BEFORE] = {"before", "before[part] { … }", "Draws elements just under it."},
    [EDIT_AFTER] = {"after", "after[part] { … }", "Draws elements just over it."},
};

const WordSpec STATEMENTS[] = {
    {"=", "$name = value", "Sets a variable."},
    {"for", "for $item in list { … }",
     "Repeats for each item. `for $a, $b in [[1, 2], [3, 4]]` takes the items apart."},
    {"if", "if condition { … } else { … }", "Chooses at load."},
    {"component", "component name($a, $b: default) { … }",
     "Defines an element of your own, used as `name(1, b: 2) {x: 10}`. It may come after its use."},
    {0},
};

const WordSpec BUILT_IN_VARIABLES[] = {
    {"mode", "$mode",
     "The key mode: `\"5k\"`, `\"7k\"`, `\"9k\"`, `\"10k\"`, `\"14k\"`, "
     "`\"24k\"` or `\"48k\"`."},
    {"keys", "$keys", "Keys per side, without a turntable or a wheel: 5, 7, 9 or 24."},
    {"double", "$double", "True when there are two sides."},
    {"lanes", "$lanes",
     "The lanes from left to right: 0 (turntable), 1 to 9, 11 to 17 and 10 (second turntable). "
     "A side of a keyboard has its 24 keys, then its wheel up and down: 1 to 9 and 18 to 34, or on "
     "the second side 11 to 17 and 35 to 53."},
    {"index", "$index", "The turn of the innermost `for`, from 0."},
    {0},
};
