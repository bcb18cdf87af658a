#include "skin/beatoraja/images.h"

#include "skin/names.h"

#include <math.h>

enum { MOST_DIVISIONS = 16384, WHOLE_PICTURE = -1 };

// ---- Cells ----

static const PictureSource *read_source(const SkinReader *reader, int definition) {
    lua_State *lua = reader->lua;
    int source = reader_find_by(reader, "source", definition, "src");
    if (!source)
        return NULL;
    // Looked up once, since a star in its path may pick at random.
    lua_pushvalue(lua, source);
    lua_rawget(lua, reader->cache);
    PictureSource *picture = lua_touserdata(lua, -1);
    const char *path = picture ? NULL : field_text(lua, source, "path");
    if (path) {
        picture =
            sources_picture(lua, reader->sources,
                            (SkinPictureRequest){.path = skin_pack_expand(reader->pack, path)},
                            reader_place(reader, source));
        lua_pushvalue(lua, source);
        lua_pushlightuserdata(lua, picture);
        lua_rawset(lua, reader->cache);
    }
    lua_settop(lua, source - 1);
    return picture;
}

static int divisions(lua_State *lua, int definition, const char *field) {
    int count = field_int(lua, definition, field, 1);
    return CLAMP(count, 1, MOST_DIVISIONS);
}

Cells cells_read(const SkinReader *reader, int definition) {
    lua_State *lua = reader->lua;
    int columns = divisions(lua, definition, "divx");
    return (Cells){read_source(reader, definition),
                   field_int(lua, definition, "x", 0),
                   field_int(lua, definition, "y", 0),
                   field_int(lua, definition, "w", 0),
                   field_int(lua, definition, "h", 0),
                   columns,
                   columns * divisions(lua, definition, "divy"),
                   reader_live(reader, definition, "timer", IDS_TIMER),
                   field_int(lua, definition, "cycle", 0)};
}

Cells cells_of_image(const SkinReader *reader, int id) {
    int image = reader_find(reader, "image", id);
    Cells cells = image ? cells_read(reader, image) : (Cells){0};
    lua_pop(reader->lua, image != 0);
    return cells;
}

int cells_frame(Drawing *drawing, const Cells *cells, int frames) {
    int64_t time_ms = 0;
    if (cells->cycle_ms <= 0 ||
        !live_elapsed_ms(drawing->lua, drawing->properties, cells->timer, &time_ms) || time_ms < 0)
        return 0;
    return (int)(time_ms % cells->cycle_ms * frames / cells->cycle_ms);
}

PicturePart cells_get(const Cells *cells, int index) {
    if (!cells->source)
        return (PicturePart){0};
    SkinPicture picture = cells->source->picture;
    if (cells->source->is_video)
        return (PicturePart){picture.id, {0, 0, picture.width, picture.height}};
    int rows = cells->count / cells->columns;
    int column = index % cells->columns, row = index / cells->columns;
    float w = truncf((cells->w == WHOLE_PICTURE ? picture.width : (float)cells->w) /
                     (float)cells->columns);
    float h = truncf((cells->h == WHOLE_PICTURE ? picture.height : (float)cells->h) / (float)rows);
    return (PicturePart){
        picture.id, {(float)cells->x + w * (float)column, (float)cells->y + h * (float)row, w, h}};
}

PicturePart cells_now(Drawing *drawing, const Cells *cells) {
    return cells_get(cells, cells_frame(drawing, cells, cells->count));
}

ImagePart *image_parts_read(const SkinReader *reader, int table, const char *field, int least,
                            int *count) {
    FieldList list = field_list(reader->lua, table, field);
    ImagePart *parts = READER_NEW(reader, ImagePart, MAX(list.count, least));
    while (field_list_next(&list)) {
        field_push(reader->lua, list.item, "id");
        parts[list.index].cells = cells_of_image(reader, -1);
        if (parts[list.index].cells.source)
            destination_read(reader, list.item, &parts[list.index].destination);
    }
    if (count)
        *count = list.count;
    return parts;
}

void image_part_draw(Drawing *drawing, const ImagePart *part, float x, float y) {
    Pose pose;
    if (!destination_pose(drawing, &part->destination, &pose))
        return;
    pose.region.x += x;
    pose.region.y += y;
    drawing_picture(drawing, &pose, cells_now(drawing, &part->cells), pose.region);
}

// ---- Images and sets of them ----

typedef struct {
    Cells *sets;
    int set_count;
    bool shares_cells; // the sets are equal runs of the cells of `sets[0]`
    Live index;
    Live action;
    int click;
} Image;

static Image *image_new(const SkinReader *reader, int definition) {
    Image *image = READER_NEW(reader, Image, 1);
    image->action = reader_action(reader, definition, "act", IDS_EVENT);
    image->click = field_int(reader->lua, definition, "click", 0);
    return image;
}

static void *read_image(SkinReader *reader, int definition) {
    Image *image = image_new(reader, definition);
    image->sets = READER_NEW(reader, Cells, 1);
    *image->sets = cells_read(reader, definition);
    image->set_count = MAX(field_int(reader->lua, definition, "len", 0), 1);
    image->shares_cells = true;
    if (image->set_count > 1)
        image->index = live_of_id(reader->lua, reader->properties, IDS_BUTTON,
                                  field_int(reader->lua, definition, "ref", 0),
                                  reader_place(reader, definition));
    return image->sets->source && image->sets->count >= image->set_count ? image : NULL;
}

static void *read_image_set(SkinReader *reader, int definition) {
    Image *image = image_new(reader, definition);
    image->index = reader_value(reader, definition, IDS_NUMBER, "ref", IDS_BUTTON);
    FieldList list = field_list(reader->lua, definition, "images");
    image->sets = READER_NEW(reader, Cells, list.count);
    while (field_list_next(&list))
        image->sets[image->set_count++] = cells_of_image(reader, list.item);
    return image->set_count > 0 ? image : NULL;
}

static void draw_image(Drawing *drawing, void *object, const Destination *destination) {
    const Image *image = object;
    double index = live_is_given(image->index)
                       ? trunc(live_number(drawing->lua, drawing->properties, image->index))
                       : 0;
    Pose pose;
    if (index < 0 || !destination_pose(drawing, destination, &pose))
        return;
    int set = index < image->set_count ? (int)index : 0;
    const Cells *cells = &image->sets[image->shares_cells ? 0 : set];
    if (!cells->source)
        return;
    int frames = cells->count / (image->shares_cells ? image->set_count : 1);
    int cell = (image->shares_cells ? set * frames : 0) + cells_frame(drawing, cells, frames);
    pose.smooth |= cells->source->is_video;
    drawing_picture(drawing, &pose, cells_get(cells, cell), pose.region);
    if (live_is_given(image->action))
        drawing_add_target(drawing, (MouseTarget){pose.region, TARGET_ACTION, image->action,
                                                  .manner = image->click});
}

const ObjectKind IMAGE_KIND = {"image", .read = read_image, .draw = draw_image};
const ObjectKind IMAGE_SET_KIND = {"imageset", .read = read_image_set, .draw = draw_image};

// ---- The song's pictures, and plain black and white ----

typedef struct {
    const SkinValue *picture; // or NULL, for the colour
    DrawColor color;
} BuiltInImage;

static PicturePart whole(SkinPicture picture) {
    return (PicturePart){picture.id, {0, 0, picture.width, picture.height}};
}

static void *read_built_in(SkinReader *reader, int id) {
    static const struct {
        int id;
        const char *picture;
        uint32_t color;
    } IMAGES[] = {{-100, "stagefile", 0},
                  {-101, "backbmp", 0},
                  {-102, "banner", 0},
                  {-110, NULL, 0x000000FF},
                  {-111, NULL, 0xFFFFFFFF}};
    for (size_t i = 0; i < G_N_ELEMENTS(IMAGES); i++) {
        if (IMAGES[i].id != value_to_int(reader->lua, id))
            continue;
        BuiltInImage *image = READER_NEW(reader, BuiltInImage, 1);
        image->color = draw_color(IMAGES[i].color);
        if (IMAGES[i].picture)
            image->picture =
                properties_value(reader->properties, SKIN_PICTURE, IMAGES[i].picture, NO_INDEX);
        return image;
    }
    return NULL;
}

static void draw_built_in(Drawing *drawing, void *object, const Destination *destination) {
    const BuiltInImage *image = object;
    Pose pose;
    if (!destination_pose(drawing, destination, &pose))
        return;
    if (image->picture)
        drawing_picture(drawing, &pose, whole(image->picture->picture), pose.region);
    else
        drawing_fill(drawing, &pose, pose.region, image->color);
}

const ObjectKind BUILT_IN_IMAGE_KIND = {"image", .read = read_built_in, .draw = draw_built_in};

typedef struct {
    const SkinValue *base, *layer, *miss;
} Animation;

static void *read_bga(SkinReader *reader, int definition) {
    Animation *animation = READER_NEW(reader, Animation, 1);
    *animation =
        (Animation){properties_value(reader->properties, SKIN_PICTURE, "bga", NO_INDEX),
                    properties_value(reader->properties, SKIN_PICTURE, "bga_layer", NO_INDEX),
                    properties_value(reader->properties, SKIN_PICTURE, "bga_miss", NO_INDEX)};
    return animation;
}

static void keep_proportions(Destination *destination) {
    destination->stretch = destination->stretch < 0 ? STRETCH_INSIDE : destination->stretch;
    destination->smooth = true;
}

static void draw_bga(Drawing *drawing, void *object, const Destination *destination) {
    const Animation *animation = object;
    Pose pose;
    if (!destination_pose(drawing, destination, &pose))
        return;
    pose.angle = 0;
    SkinPicture base =
        animation->miss->picture.id ? animation->miss->picture : animation->base->picture;
    if (base.id)
        drawing_picture(drawing, &pose, whole(base), pose.region);
    else
        drawing_fill(drawing, &pose, pose.region, (DrawColor){.a = 255});
    if (!animation->miss->picture.id)
        drawing_picture(drawing, &pose, whole(animation->layer->picture), pose.region);
}

const ObjectKind BGA_KIND = {"bga",
                             .is_single = true,
                             .scene = "play",
                             .read = read_bga,
                             .adapt = keep_proportions,
                             .draw = draw_bga};

// ---- Sliders and bars ----

typedef struct {
    Cells cells;
    Live rate;
    bool is_scaled; // `rate` is a number that runs from `min` to `max`
    double min, max;
    int direction;
    float range; // of a slider
    Live writer; // what dragging it sets
    int bands;   // of a folder's lamp bar
    const SkinValue *lamp_counts;
} Meter;

static Meter *read_meter(const SkinReader *reader, int definition, int direction) {
    lua_State *lua = reader->lua;
    Meter *meter = READER_NEW(reader, Meter, 1);
    meter->cells = cells_read(reader, definition);
    meter->direction = field_int(lua, definition, "angle", direction);
    meter->is_scaled = field_bool(lua, definition, "isRefNum", false) &&
                       field_push(lua, definition, "value") == LUA_TNIL;
    meter->rate = reader_value(reader, definition, IDS_RATE, "type",
                               meter->is_scaled ? IDS_NUMBER : IDS_RATE);
    meter->min = field_int(lua, definition, "min", 0);
    meter->max = field_int(lua, definition, "max", 0);
    return meter->cells.source ? meter : NULL;
}

static float meter_value(Drawing *drawing, const Meter *meter) {
    const double farthest = 1000;
    double value = live_number(drawing->lua, drawing->properties, meter->rate);
    if (meter->is_scaled && meter->min != meter->max)
        return (float)CLAMP((value - meter->min) / (meter->max - meter->min), 0, 1);
    return value == NUMBER_NONE ? 0 : (float)CLAMP(value, -farthest, farthest);
}

static void *read_slider(SkinReader *reader, int definition) {
    lua_State *lua = reader->lua;
    Meter *slider = read_meter(reader, definition, SLIDES_UP);
    if (!slider)
        return NULL;
    slider->range = (float)field_int(lua, definition, "range", 0);
    if (field_push(lua, definition, "value") != LUA_TNIL)
        slider->writer = reader_action(reader, definition, "event", IDS_RATE);
    else if (!slider->is_scaled && field_bool(lua, definition, "changeable", true))
        slider->writer = slider->rate;
    return slider;
}

static void draw_slider(Drawing *drawing, void *object, const Destination *destination) {
    const Meter *slider = object;
    Pose pose;
    if (!destination_pose(drawing, destination, &pose))
        return;
    PicturePart part = cells_now(drawing, &slider->cells);
    int way = slider->direction;
    float across = slider->range * (float)((way == SLIDES_RIGHT) - (way == SLIDES_LEFT));
    float up = slider->range * (float)((way == SLIDES_UP) - (way == SLIDES_DOWN));
    float value = meter_value(drawing, slider);
    Region box = pose.region;
    drawing_picture(drawing, &pose, part,
                    (Region){box.x + value * across, box.y + value * up, box.w, box.h});
    if ((across == 0 && up == 0) ||
        (!slider->writer.function && live_button(slider->writer) == NO_SLOT))
        return;
    Region track = {box.x + MIN(across, 0), box.y + MIN(up, 0), across != 0 ? fabsf(across) : box.w,
                    up != 0 ? fabsf(up) : box.h};
    drawing_add_target(drawing, (MouseTarget){track, TARGET_SLIDER, slider->writer, .manner = way});
}

int lamp_bar_bands(int type) {
    enum { LAMPS = 11 };
    return type == -1 ? LAMPS : type < 0 ? SCORE_BANDS : 0;
}

int beatoraja_lamp(double lamp) {
    enum { ASSIST = 2 }; // ours is its lighter one of two
    int ours = lamp > 0 ? (int)MIN(lamp, LAMP_KINDS - 1) : 0;
    return ours + (ours >= ASSIST);
}

void lamp_bar_draw(Drawing *drawing, const Cells *cells, int bands, const Pose *pose,
                   const SkinValue *counts) {
    double total = 0, done = 0;
    int kinds = bands == SCORE_BANDS ? SCORE_BANDS : LAMP_KINDS;
    for (int i = 0; i < kinds; i++)
        total += counts[i].number;
    if (bands == 0 || cells->count < bands || !(total > 0))
        return;
    int first = bands * cells_frame(drawing, cells, cells->count / bands);
    Region box = pose->region;
    for (int i = kinds - 1; i >= 0; i--) {
        drawing_picture(drawing, pose,
                        cells_get(cells, first + (bands == SCORE_BANDS ? i : beatoraja_lamp(i))),
                        (Region){box.x + box.w * (float)(done / total), box.y,
                                 box.w * (float)(counts[i].number / total), box.h});
        done += counts[i].number;
    }
}

enum { BAR_UPWARDS = 1 };

static void *read_bar(SkinReader *reader, int definition) {
    Meter *bar = read_meter(reader, definition, BAR_UPWARDS);
    if (bar) {
        bar->bands = lamp_bar_bands(field_int(reader->lua, definition, "type", 0));
        bar->lamp_counts =
            properties_value(reader->properties, SKIN_NUMBER,
                             bar->bands == SCORE_BANDS ? "score_count" : "lamp_count", 0);
    }
    return bar;
}

static void draw_bar(Drawing *drawing, void *object, const Destination *destination) {
    const Meter *bar = object;
    Pose pose;
    if (!destination_pose(drawing, destination, &pose))
        return;
    if (bar->bands > 0) {
        lamp_bar_draw(drawing, &bar->cells, bar->bands, &pose, bar->lamp_counts);
        return;
    }
    PicturePart part = cells_now(drawing, &bar->cells);
    float value = meter_value(drawing, bar);
    Region box = pose.region;
    if (bar->direction == BAR_UPWARDS) {
        float shown = truncf(part.from.h * value);
        part.from.y += part.from.h - (shown != 0 ? shown : 1);
        part.from.h = shown;
        box.h *= value;
    } else {
        part.from.w = truncf(part.from.w * value);
        box.w *= value;
    }
    drawing_picture(drawing, &pose, part, box);
}

const ObjectKind SLIDER_KIND = {"slider", .read = read_slider, .draw = draw_slider};
const ObjectKind BAR_KIND = {"graph", .read = read_bar, .draw = draw_bar};

// ---- The covers that rise from the judge line ----

typedef struct {
    Cells cells;
    float line; // below which nothing shows; negative for none
    bool follows_lift;
} Cover;

static void *read_cover(const SkinReader *reader, int definition, bool follows_lift) {
    Cover *cover = READER_NEW(reader, Cover, 1);
    *cover = (Cover){cells_read(reader, definition),
                     (float)field_int(reader->lua, definition, "disapearLine", -1),
                     field_bool(reader->lua, definition, "isDisapearLineLinkLift", follows_lift)};
    return cover->cells.source ? cover : NULL;
}

static void *read_hidden_cover(SkinReader *reader, int definition) {
    return read_cover(reader, definition, true);
}

static void *read_lift_cover(SkinReader *reader, int definition) {
    return read_cover(reader, definition, false);
}

static void follow_lift(Destination *destination) {
    destination_add_offset(destination, OFFSET_LIFT);
}

static void follow_hidden(Destination *destination) {
    follow_lift(destination);
    destination_add_offset(destination, OFFSET_HIDDEN);
}

static void draw_cover(Drawing *drawing, void *object, const Destination *destination) {
    const Cover *cover = object;
    Pose pose;
    if (!destination_pose(drawing, destination, &pose))
        return;
    PicturePart part = cells_now(drawing, &cover->cells);
    Region box = pose.region;
    float lift = properties_offset(drawing->properties, OFFSET_LIFT)[OFFSET_Y];
    float line = cover->line + (cover->follows_lift ? lift : 0), shown = box.y + box.h - line;
    if (cover->line >= 0 && shown <= 0)
        return;
    if (cover->line >= 0 && box.y < line) {
        part.from.h = roundf(part.from.h * shown / box.h);
        box = (Region){box.x, line, box.w, shown};
    }
    drawing_picture(drawing, &pose, part, box);
}

const ObjectKind HIDDEN_COVER_KIND = {"hiddenCover", .scene = "play", .read = read_hidden_cover,
                                      .adapt = follow_hidden, .draw = draw_cover};
const ObjectKind LIFT_COVER_KIND = {"liftCover", .scene = "play", .read = read_lift_cover,
                                    .adapt = follow_lift, .draw = draw_cover};
