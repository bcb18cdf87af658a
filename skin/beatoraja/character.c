// The characters of 9-key skins: a .chp file names pictures, boxes in them and animations, and the
// character acts out how the play goes.
#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "skin/beatoraja/object.h"
#include "skin/names.h"

#include <math.h>
#include <string.h>

enum { BOX_COUNT = 36 * 36, BOX_NAME = 0, BOX_GROUND = 1, MOST_WORDS = 6, USUAL_FRAME_MS = 100 };
enum { MOST_ANIMATIONS = 512, MOST_FRAMES = 4096, LONGEST_FRAME_MS = 60000, COLORS = 2 };

// By their numbers in the file.
typedef enum {
    MOTION_NONE = 0,
    MOTION_NEUTRAL = 1,
    MOTION_HINDER = 3,
    MOTION_FEVER = 6,
    MOTION_GREAT = 7,
    MOTION_GOOD = 8,
    MOTION_BAD = 10,
    MOTION_DANCE = 14,
    MOTION_WIN = 15,
    MOTION_LOSE = 16,
    MOTION_FEVER_WIN = 17,
    MOTION_COUNT = 20,
} Motion;

// What a skin's `type` asks for. From FIRST_MOTION_TYPE on it is one motion alone.
enum { TYPE_PLAY, TYPE_GROUND, TYPE_NAME, TYPE_BUST, TYPE_PORTRAIT, TYPE_ICON, FIRST_MOTION_TYPE };
static const Motion TYPE_MOTIONS[] = {MOTION_NEUTRAL, MOTION_FEVER,     MOTION_GREAT, MOTION_GOOD,
                                      MOTION_BAD,     MOTION_FEVER_WIN, MOTION_WIN,   MOTION_LOSE,
                                      MOTION_HINDER,  MOTION_DANCE};

typedef enum { ART_BODY, ART_TEXTURE, ART_FACE, ART_ICON, ART_COUNT } CharacterArt;
typedef enum { LAYER_BACK, LAYER_TEXTURE, LAYER_FRONT, LAYER_COUNT } CharacterLayer;
enum { TRACK_CELL, TRACK_PLACE, TRACK_OPACITY, TRACK_ANGLE, TRACK_COUNT };

typedef struct {
    CharacterLayer layer;
    int motion, frames;
    // Two digits for each frame, or "--" on the way between two values. All but the first may be
    // "".
    const char *tracks[TRACK_COUNT];
} Animation;

typedef struct {
    const char *files[ART_COUNT][COLORS];
    Region boxes[BOX_COUNT], bust, portrait, stage; // from the top left
    int usual_ms, frame_ms[MOTION_COUNT], loop_start[MOTION_COUNT];
    Animation animations[MOST_ANIMATIONS];
    int animation_count;
    bool has_textures;

    int type;
    bool is_rival;
    const PictureSource *picture, *texture;
    const SkinValue *judged, *grade, *gauge, *border, *gauge_full, *failed, *music_end;

    Motion motion;
    int64_t since_ms, rounds;
    double judged_before; // when it last came to rest
} Character;

// ---- The file ----

// Cuts a line at its tabs, up to a comment. The words past its end are "".
static void split_words(char *line, const char *words[MOST_WORDS]) {
    char *comment = strstr(line, "//");
    if (comment)
        *comment = '\0';
    for (int i = 0; i < MOST_WORDS; i++) {
        line += strspn(line, "\t ");
        char *word = line;
        line += strcspn(line, "\t");
        if (*line)
            *line++ = '\0';
        if (*word == '/')
            line = word += strlen(word);
        words[i] = g_strchomp(word);
    }
}

static int number_of(const char *word) {
    int64_t number = g_ascii_strtoll(word, NULL, 10);
    return (int)CLAMP(number, -LONGEST_FRAME_MS, LONGEST_FRAME_MS);
}

static Region box_of(const char *const *words) {
    return (Region){(float)number_of(words[0]), (float)number_of(words[1]),
                    (float)number_of(words[2]), (float)number_of(words[3])};
}

// Of the two digits for a frame, or -1.
static int pair_at(const char *track, int frame, unsigned base) {
    const char *pair = track + 2 * (size_t)frame;
    char digits[] = {pair[0], pair[1], '\0'}, *end = NULL;
    int value = (int)g_ascii_strtoull(digits, &end, base);
    return g_ascii_isalnum(*digits) && !*end ? value : -1;
}

static const char *tidy_track(char *track) {
    char *kept = track;
    for (const char *next = track; *next; next++) {
        if (g_ascii_isalnum(*next) || *next == '-')
            *kept++ = *next;
    }
    *kept = '\0';
    return track;
}

static void add_animation(Character *self, CharacterLayer layer, const char *const *words) {
    Animation animation = {layer, .motion = number_of(words[0])};
    for (int i = 0; i < TRACK_COUNT; i++)
        animation.tracks[i] = tidy_track((char *)words[i + 1]);
    size_t length = strlen(animation.tracks[TRACK_CELL]);
    for (int i = 0; i < TRACK_COUNT; i++) {
        if (*animation.tracks[i] && strlen(animation.tracks[i]) != length)
            return;
    }
    animation.frames = (int)MIN(length / 2, MOST_FRAMES);
    self->has_textures |= layer == LAYER_TEXTURE;
    if (animation.frames > 0 && self->animation_count < MOST_ANIMATIONS)
        self->animations[self->animation_count++] = animation;
}

static bool is(const char *word, const char *name) {
    return g_ascii_strcasecmp(word, name) == 0;
}

// "#Patern" and "#Flame" are how the format's own game spells them.
static void read_line(Character *self, char *line) {
    static const char *const FILES[ART_COUNT][COLORS] = {{"#CharBMP", "#CharBMP2P"},
                                                         {"#CharTex", "#CharTex2P"},
                                                         {"#CharFace", "#CharFace2P"},
                                                         {"#SelectCG", "#SelectCG2P"}};
    const char *words[MOST_WORDS];
    split_words(line, words);
    const char *name = words[0];
    int first = number_of(words[1]), second = number_of(words[2]);
    bool is_motion = first >= 0 && first < MOTION_COUNT;
    for (int i = 0; i < ART_COUNT * COLORS; i++) {
        if (is(name, FILES[i / COLORS][i % COLORS]) && *words[1])
            self->files[i / COLORS][i % COLORS] = words[1];
    }
    if (is(name, "#Pattern") || is(name, "#Patern"))
        add_animation(self, LAYER_BACK, words + 1);
    else if (is(name, "#Texture"))
        add_animation(self, LAYER_TEXTURE, words + 1);
    else if (is(name, "#Layer"))
        add_animation(self, LAYER_FRONT, words + 1);
    else if ((is(name, "#Frame") || is(name, "#Flame")) && is_motion)
        self->frame_ms[first] = second;
    else if (is(name, "#Loop") && is_motion)
        self->loop_start[first] = second + 1;
    else if (is(name, "#Anime"))
        self->usual_ms = first;
    else if (is(name, "#Size"))
        self->stage = (Region){0, 0, (float)first, (float)second};
    else if (is(name, "#CharFaceUpperSize"))
        self->bust = box_of(words + 1);
    else if (is(name, "#CharFaceAllSize"))
        self->portrait = box_of(words + 1);
    else if (*name == '#' && strlen(name) == 3 && pair_at(name + 1, 0, 36) >= 0)
        self->boxes[pair_at(name + 1, 0, 36)] = box_of(words + 1);
}

// The character keeps pointers into `text`.
static void read_lines(lua_State *lua, Character *self, char *text) {
    self->bust = (Region){0, 0, 256, 256};
    self->portrait = (Region){320, 0, 320, 480};
    text += g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
    while (*text) {
        char *line = text;
        text += strcspn(text, "\r\n");
        if (*text)
            *text++ = '\0';
        read_line(self, line);
        sandbox_check(lua);
    }
    for (int i = 0; i < MOTION_COUNT; i++) {
        if (self->frame_ms[i] <= 0)
            self->frame_ms[i] = self->usual_ms > 0 ? self->usual_ms : USUAL_FRAME_MS;
    }
}

// ---- The object ----

// A source names the file or its folder. Pushes the folder, and gives the file on disk or NULL.
static const char *find_file(const SkinReader *reader, const char *source) {
    const char *path = skin_pack_expand(reader->pack, source), *file = NULL;
    bool names_file = file_has_extension(path, ".chp");
    lua_pushlstring(reader->lua, path,
                    names_file ? (size_t)(strrchr(path, '/') - path) : strlen(path));
    const char *folder = lua_tostring(reader->lua, -1);
    if (names_file)
        file = skin_pack_find(reader->pack, path);
    for (const char *const *name = skin_pack_list(reader->pack, folder); name && *name && !file;
         name++) {
        g_autofree char *each = g_strconcat(folder, "/", *name, NULL);
        file = file_has_extension(each, ".chp") ? skin_pack_find(reader->pack, each) : NULL;
    }
    return file;
}

static const PictureSource *load_art(const SkinReader *reader, const Character *self,
                                     CharacterArt art, int color, const char *folder) {
    const char *name = self->files[art][self->files[art][color] ? color : 0];
    if (!name)
        return NULL;
    char path[LIMIT_SKIN_TEXT_LENGTH], *decoded = text_decode_names(name, strlen(name));
    g_snprintf(path, sizeof path, "%s/%s", folder, decoded);
    g_free(decoded);
    return sources_picture(reader->lua, reader->sources,
                           (SkinPictureRequest){path, .is_keyed_by_corner = art != ART_ICON},
                           (Place){.file = reader->path});
}

static void find_values(const Properties *properties, Character *self) {
    self->judged = properties_value(properties, SKIN_NUMBER, "notes_judged", NO_INDEX);
    self->grade = properties_value(properties, SKIN_NUMBER, "judge_grade", NO_INDEX);
    self->gauge = properties_value(properties, SKIN_NUMBER, "gauge", NO_INDEX);
    self->border = properties_value(properties, SKIN_NUMBER, "gauge_border", NO_INDEX);
    self->gauge_full = properties_value(properties, SKIN_TIMER, "gauge_full", NO_INDEX);
    self->failed = properties_value(properties, SKIN_TIMER, "close", NO_INDEX);
    self->music_end = properties_value(properties, SKIN_TIMER, "music_end", NO_INDEX);
}

static void *read_character(SkinReader *reader, int definition) {
    lua_State *lua = reader->lua;
    int source = reader_find_by(reader, "source", definition, "src");
    int type = field_int(lua, definition, "type", TYPE_PLAY);
    const char *path = source ? field_text(lua, source, "path") : NULL;
    if (!path || type < 0 || type >= FIRST_MOTION_TYPE + (int)G_N_ELEMENTS(TYPE_MOTIONS))
        return NULL;
    const char *file = find_file(reader, path), *folder = lua_tostring(lua, -1);
    size_t size = 0;
    const char *bytes = file ? skin_pack_read(reader->pack, file, &size) : NULL;
    if (!bytes) {
        sandbox_warn(lua, reader_place(reader, source), "the pack has no character '%s'", path);
        return NULL;
    }
    Character *self = READER_NEW(reader, Character, 1);
    read_lines(lua, self, memcpy(READER_NEW(reader, char, size + 1), bytes, size));
    if (!self->files[ART_BODY][0])
        return NULL;
    int color = field_int(lua, definition, "color", 1) == 2 && self->files[ART_BODY][1] &&
                (!self->has_textures || self->files[ART_TEXTURE][1]);
    CharacterArt art = type == TYPE_BUST || type == TYPE_PORTRAIT ? ART_FACE
                       : type == TYPE_ICON                        ? ART_ICON
                                                                  : ART_BODY;
    self->type = type;
    self->is_rival = field_int(lua, definition, "side", 1) == 2;
    self->picture = load_art(reader, self, art, color, folder);
    if (self->has_textures && (type == TYPE_PLAY || type >= FIRST_MOTION_TYPE))
        self->texture = load_art(reader, self, ART_TEXTURE, color, folder);
    self->motion = MOTION_NEUTRAL;
    find_values(reader->properties, self);
    return self->picture ? self : NULL;
}

// ---- Acting ----

static int64_t length_ms(const Character *self, Motion motion) {
    int frames = 0;
    for (int i = 0; i < self->animation_count; i++) {
        if (self->animations[i].motion == (int)motion)
            frames = MAX(frames, self->animations[i].frames);
    }
    return MAX((int64_t)frames * self->frame_ms[motion], 1);
}

// The rival is glad when the player is not.
static Motion reaction(const Character *self) {
    enum { GRADE_GREAT = 1, GRADE_GOOD = 2 };
    double grade = self->grade->number;
    if (self->is_rival)
        return grade <= GRADE_GOOD ? MOTION_BAD : MOTION_GREAT;
    if (grade <= GRADE_GREAT)
        return self->gauge_full->on ? MOTION_FEVER : MOTION_GREAT;
    return grade <= GRADE_GOOD ? MOTION_GOOD : MOTION_BAD;
}

static Motion ending(const Character *self) {
    bool clears = self->gauge->number >= self->border->number && self->gauge->number > 0;
    if (self->is_rival)
        return clears ? MOTION_LOSE : MOTION_WIN;
    return self->gauge_full->on ? MOTION_FEVER_WIN : clears ? MOTION_WIN : MOTION_LOSE;
}

// A motion is never cut short: it reacts at the end of a round at rest, once, and rests again.
static Motion act(Character *self, int64_t now_ms, int64_t *time_ms) {
    if (self->failed->on)
        return MOTION_NONE;
    if (self->music_end->on) {
        *time_ms = (int64_t)(self->music_end->number * 1000);
        return ending(self);
    }
    self->since_ms = MIN(self->since_ms, now_ms);
    int64_t rounds = (now_ms - self->since_ms) / length_ms(self, self->motion);
    bool rests = self->motion == MOTION_NEUTRAL;
    if (rounds > self->rounds && (!rests || self->judged->number > self->judged_before)) {
        self->motion = rests ? reaction(self) : MOTION_NEUTRAL;
        self->since_ms = now_ms;
        self->judged_before = self->judged->number;
        rounds = 0;
    }
    self->judged_before = MIN(self->judged_before, self->judged->number); // after a retry
    self->rounds = rounds;
    *time_ms = now_ms - self->since_ms;
    return self->motion;
}

// ---- Drawing ----

// Two values of a track, each -1 if there is none, and how far it is from one to the other.
typedef struct {
    int from, to;
    float share;
} Tween;

static Tween tween_at(const Animation *animation, int track, float frame, unsigned base) {
    const char *pairs = animation->tracks[track];
    if (!*pairs)
        return (Tween){-1, -1, 0};
    int before = (int)frame, after = before;
    while (before > 0 && pair_at(pairs, before, base) < 0)
        before--;
    while (after < animation->frames - 1 && pair_at(pairs, after, base) < 0)
        after++;
    int from = pair_at(pairs, before, base), to = pair_at(pairs, after, base);
    float share = (frame - (float)before - 1) / (float)MAX(after - before - 1, 1);
    return (Tween){from, to < 0 ? from : to, CLAMP(share, 0, 1)};
}

static float between(float from, float to, float share) {
    return from + (to - from) * share;
}

static float byte_at(const Animation *animation, int track, float frame, float absent) {
    Tween tween = tween_at(animation, track, frame, 16);
    return tween.to < 0 ? absent : between((float)MAX(tween.from, 0), (float)tween.to, tween.share);
}

static Region place_at(const Character *self, const Animation *animation, float frame, Region box) {
    Tween tween = tween_at(animation, TRACK_PLACE, frame, 36);
    Region from = tween.from < 0 ? self->stage : self->boxes[tween.from];
    Region to = tween.to < 0 ? self->stage : self->boxes[tween.to];
    float across = box.w / self->stage.w, up = box.h / self->stage.h;
    float height = between(from.h, to.h, tween.share) * up;
    return (Region){box.x + between(from.x, to.x, tween.share) * across,
                    box.y + box.h - between(from.y, to.y, tween.share) * up - height,
                    between(from.w, to.w, tween.share) * across, height};
}

static void draw_animation(Drawing *drawing, const Character *self, const Animation *animation,
                           int64_t time_ms, Region box) {
    int64_t each_ms = self->frame_ms[animation->motion], end_ms = each_ms * animation->frames;
    int64_t loop_ms =
        each_ms * CLAMP(self->loop_start[animation->motion], 0, animation->frames - 1);
    if (time_ms >= end_ms)
        time_ms = loop_ms + (time_ms - loop_ms) % (end_ms - loop_ms);
    float frame = MIN((float)time_ms / (float)each_ms, (float)animation->frames - 0.001F);
    int cell = pair_at(animation->tracks[TRACK_CELL], (int)frame, 36);
    const PictureSource *source = animation->layer == LAYER_TEXTURE ? self->texture : self->picture;
    if (!source || cell < 0 || self->boxes[cell].w <= 0 || self->boxes[cell].h <= 0)
        return;
    Pose pose = {place_at(self, animation, frame, box),
                 {255, 255, 255, (uint8_t)byte_at(animation, TRACK_OPACITY, frame, 255)},
                 .angle = roundf(byte_at(animation, TRACK_ANGLE, frame, 0) * 360 / 256),
                 .pivot = {0.5F, 0.5F}};
    drawing_picture(drawing, &pose, (PicturePart){source->picture.id, self->boxes[cell]},
                    pose.region);
}

// It stands in the box of its destination's first keyframe.
static void draw_motion(Drawing *drawing, Character *self, const Destination *destination) {
    int64_t time_ms = 0;
    Motion motion = MOTION_NONE;
    if (self->type == TYPE_PLAY)
        motion = act(self, drawing->now_ms, &time_ms);
    else if (destination_holds(drawing, destination) &&
             live_elapsed_ms(drawing->lua, drawing->properties, destination->timer, &time_ms))
        motion = TYPE_MOTIONS[self->type - FIRST_MOTION_TYPE];
    if (motion == MOTION_NONE || time_ms < 0 || self->stage.w <= 0 || self->stage.h <= 0)
        return;
    float offset[OFFSET_FIELD_COUNT];
    destination_offset(drawing, destination, offset);
    Region box = destination->keys->region;
    box.x += offset[OFFSET_X];
    box.y += offset[OFFSET_Y];
    for (CharacterLayer layer = 0; layer < LAYER_COUNT; layer++) {
        for (int i = 0; i < self->animation_count; i++) {
            if (self->animations[i].layer == layer && self->animations[i].motion == (int)motion)
                draw_animation(drawing, self, &self->animations[i], time_ms, box);
        }
        sandbox_check(drawing->lua);
    }
}

static void draw_character(Drawing *drawing, void *object, const Destination *destination) {
    Character *self = object;
    SkinPicture picture = self->picture->picture;
    const Region stills[FIRST_MOTION_TYPE] = {[TYPE_GROUND] = self->boxes[BOX_GROUND],
                                              [TYPE_NAME] = self->boxes[BOX_NAME],
                                              [TYPE_BUST] = self->bust,
                                              [TYPE_PORTRAIT] = self->portrait,
                                              [TYPE_ICON] = {0, 0, picture.width, picture.height}};
    Pose pose;
    if (self->type == TYPE_PLAY || self->type >= FIRST_MOTION_TYPE)
        draw_motion(drawing, self, destination);
    else if (stills[self->type].w > 0 && destination_pose(drawing, destination, &pose))
        drawing_picture(drawing, &pose, (PicturePart){picture.id, stills[self->type]}, pose.region);
}

const ObjectKind CHARACTER_KIND = {"pmchara", .scene = "play", .read = read_character,
                                   .draw = draw_character};
