#include "skin/beatoraja/numbers.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PLACES = 32, BLANK = -1, PAD_ZEROS = 1, PAD_FILLER = 2 };
enum { CELL_FILLER = 10, CELL_SIGN = 11 };
enum { PLAIN_SET = 10, PADDED_SET = 11, SIGNED_SET = 24 };

static void read_layout(const SkinReader *reader, int definition, Number *number) {
    lua_State *lua = reader->lua;
    int places = field_int(lua, definition, "digit", 0),
        align = field_int(lua, definition, "align", 0);
    number->cells = cells_read(reader, definition);
    number->places = CLAMP(places, 0, MOST_PLACES);
    number->alignment = align == NUMBER_RIGHT || align == NUMBER_LEFT ? align : NUMBER_CENTRE;
    number->space = (float)field_int(lua, definition, "space", 0);
    FieldList list = field_list(lua, definition, "offset");
    number->corrections = READER_NEW(reader, Region, list.count);
    while (field_list_next(&list))
        number->corrections[number->correction_count++] = (Region){
            (float)field_int(lua, list.item, "x", 0), (float)field_int(lua, list.item, "y", 0),
            (float)field_int(lua, list.item, "w", 0), (float)field_int(lua, list.item, "h", 0)};
}

static bool can_draw(const Number *number) {
    return number->cells.source && number->cells.count >= number->set_size;
}

bool number_read_part(const SkinReader *reader, int definition, Number *number) {
    read_layout(reader, definition, number);
    number->set_size = number->cells.count % PLAIN_SET == 0 ? PLAIN_SET : PADDED_SET;
    number->padding = number->set_size == PADDED_SET ? PAD_FILLER : 0;
    return can_draw(number);
}

static void *read_number(SkinReader *reader, int definition) {
    Number *number = READER_NEW(reader, Number, 1);
    number_read_part(reader, definition, number);
    if (number->cells.count % SIGNED_SET == 0)
        number->set_size = SIGNED_SET;
    if (number->set_size != PADDED_SET)
        number->padding = field_int(reader->lua, definition,
                                    number->set_size == SIGNED_SET ? "zeropadding" : "padding", 0);
    number->value = reader_value(reader, definition, IDS_NUMBER, "ref", IDS_NUMBER);
    return can_draw(number) ? number : NULL;
}

// Draws a cell of the current set in each place that has one. Blank places move the others by
// `towards` times their width, as far as the alignment says.
static float draw_places(Drawing *drawing, const Number *number, const Pose *pose, const int *cells,
                         float towards) {
    static const float SHARES[] = {[NUMBER_LEFT] = 1, [NUMBER_CENTRE] = 0.5F};
    int blanks = 0;
    for (int place = 0; place < number->places; place++)
        blanks += cells[place] == BLANK;
    int frames = number->cells.count / number->set_size;
    int first = number->set_size * cells_frame(drawing, &number->cells, frames);
    float step = pose->region.w + number->space;
    float left = pose->region.x + towards * step * (float)blanks * SHARES[number->alignment];
    for (int place = 0; place < number->places; place++) {
        Region change = place < number->correction_count ? number->corrections[place] : (Region){0};
        if (cells[place] != BLANK)
            drawing_picture(drawing, pose, cells_get(&number->cells, first + cells[place]),
                            (Region){left + step * (float)place + change.x,
                                     pose->region.y + change.y, pose->region.w + change.w,
                                     pose->region.h + change.h});
    }
    return step * (float)(number->places - blanks);
}

float number_draw(Drawing *drawing, const Number *number, const Pose *pose, int value) {
    bool has_sign = number->set_size == SIGNED_SET;
    int first = has_sign && value < 0 ? SIGNED_SET / 2 : 0;
    int padding = number->padding == PAD_FILLER && number->set_size > PLAIN_SET ? CELL_FILLER
                  : number->padding > 0                                         ? 0
                                                                                : BLANK;
    int cells[MOST_PLACES];
    bool needs_sign = has_sign && padding == BLANK; // beside the digits
    int64_t rest = llabs(value);
    for (int place = number->places - 1; place >= 0; place--, rest /= 10) {
        bool is_digit = rest > 0 || place == number->places - 1;
        int cell = is_digit ? (int)(rest % 10) : needs_sign ? CELL_SIGN : padding;
        needs_sign &= is_digit;
        if (has_sign && padding != BLANK && place == 0)
            cell = CELL_SIGN;
        cells[place] = cell == BLANK ? BLANK : first + cell;
    }
    return draw_places(drawing, number, pose, cells, -1);
}

static void draw_number(Drawing *drawing, void *object, const Destination *destination) {
    const Number *number = object;
    double value = live_number(drawing->lua, drawing->properties, number->value);
    Pose pose;
    if (value > G_MININT32 && value < G_MAXINT32 && destination_pose(drawing, destination, &pose))
        number_draw(drawing, number, &pose, (int)value);
}

const ObjectKind NUMBER_KIND = {"value", .read = read_number, .draw = draw_number};

// ---- Numbers with a decimal point ----

// What each set has, by its size; one with a second half has that for negative numbers.
typedef struct {
    int size, half;
    int filler, point, sign;
} FloatSet;

static const FloatSet FLOAT_SETS[] = {
    {26, 13, 10, 11, 12},   {24, 12, 10, 11, BLANK}, {22, 11, 0, 10, BLANK},
    {12, 0, 10, 11, BLANK}, {11, 0, 0, 10, BLANK},
};
static const FloatSet *const USUAL_FLOAT_SET = &FLOAT_SETS[3];

typedef struct {
    Number number;
    const FloatSet *set;
    int whole_places, decimals;
    bool has_sign;
    double gain;
} FloatNumber;

static void *read_float(SkinReader *reader, int definition) {
    enum { MOST_DIGITS = 8 };
    lua_State *lua = reader->lua;
    FloatNumber *self = READER_NEW(reader, FloatNumber, 1);
    Number *number = &self->number;
    read_layout(reader, definition, number);
    self->set = USUAL_FLOAT_SET;
    for (size_t i = G_N_ELEMENTS(FLOAT_SETS); i-- > 0;)
        self->set = number->cells.count % FLOAT_SETS[i].size == 0 ? &FLOAT_SETS[i] : self->set;
    int whole = field_int(lua, definition, "iketa", 0),
        decimals = field_int(lua, definition, "fketa", 0);
    self->decimals = CLAMP(decimals, 0, MOST_DIGITS);
    self->whole_places = CLAMP(whole, 0, MOST_DIGITS - self->decimals);
    self->has_sign =
        self->set->sign != BLANK && field_bool(lua, definition, "isSignvisible", false);
    self->gain = field_float(lua, definition, "gain", 1);
    number->set_size = self->set->size;
    number->places = self->has_sign + self->whole_places + (self->decimals > 0) + self->decimals;
    number->padding = field_int(lua, definition, "zeropadding", 0);
    number->value = reader_value(reader, definition, IDS_RATE, "ref", IDS_FLOAT);
    return can_draw(number) ? self : NULL;
}

static void draw_float(Drawing *drawing, void *object, const Destination *destination) {
    const double largest = 1e9, against_rounding = 1e-6;
    const FloatNumber *self = object;
    const Number *number = &self->number;
    double given = live_number(drawing->lua, drawing->properties, number->value);
    double value = given * self->gain;
    Pose pose;
    if (given == NUMBER_NONE || !(fabs(value) < largest) ||
        !destination_pose(drawing, destination, &pose))
        return;
    int whole_digits = 1;
    for (int64_t rest = (int64_t)fabs(value); rest >= 10; rest /= 10)
        whole_digits++;
    int whole = number->padding > 0 ? self->whole_places : MIN(self->whole_places, whole_digits);
    int used = number->places - (self->whole_places - whole), point = self->has_sign + whole;
    int first = value < 0 ? self->set->half : 0, cells[MOST_PLACES];
    int64_t rest = (int64_t)(fabs(value) * pow(10, self->decimals) + against_rounding);
    for (int place = number->places - 1; place >= 0; place--) {
        bool is_filler = place < point - 1 && rest == 0 && number->padding >= PAD_FILLER;
        if (place >= used) {
            cells[place] = BLANK;
        } else if (place == point || (place == 0 && self->has_sign)) {
            cells[place] = first + (place == point ? self->set->point : self->set->sign);
        } else {
            cells[place] = first + (is_filler ? self->set->filler : (int)(rest % 10));
            rest /= 10;
        }
    }
    draw_places(drawing, number, &pose, cells, 1);
}

const ObjectKind FLOAT_KIND = {"floatvalue", .read = read_float, .draw = draw_float};
