#include "songs/pack/pictures.h"

#include "songs/art/lettering.h"

enum { BANNER_WIDTH = 300, BANNER_HEIGHT = 80 };

char *pictures_section_file(const Section *section) {
    return g_strdup_printf("scene_%s.png", section->name);
}

char *pictures_layer_file(int frame) {
    return g_strdup_printf("layer_%02d.png", frame);
}

static bool save_backdrops(const Piece *piece, const char *folder, GError **error) {
    int count = 0;
    while (piece->sections[count].name)
        count++;
    for (int i = 0; i < count; i++) {
        g_autoptr(Drawing) drawing = drawing_new(SCENE_WIDTH, SCENE_HEIGHT);
        piece->scene->draw_backdrop(drawing, i / (count - 1.0));
        g_autofree char *file = pictures_section_file(&piece->sections[i]);
        if (!drawing_save_png(drawing, folder, file, error))
            return false;
    }
    return true;
}

static bool save_layer(const Scene *scene, const char *folder, GError **error) {
    for (int frame = 0; frame < LAYER_FRAMES; frame++) {
        g_autoptr(Drawing) drawing = drawing_new(SCENE_WIDTH, SCENE_HEIGHT);
        scene->draw_layer(drawing, (double)frame / LAYER_FRAMES);
        g_autofree char *file = pictures_layer_file(frame);
        if (!drawing_save_png(drawing, folder, file, error))
            return false;
    }
    return true;
}

static void draw_cover(Drawing *drawing, const Scene *scene) {
    scene->draw_backdrop(drawing, scene->cover_progress);
    scene->draw_layer(drawing, 0);
}

static bool save_covers(const Piece *piece, const char *folder, GError **error) {
    g_autoptr(Drawing) stage = drawing_new(SCENE_WIDTH, SCENE_HEIGHT);
    draw_cover(stage, piece->scene);
    lettering_draw(stage, piece->title, SCENE_WIDTH / 2.0, piece->scene->title_y, 36);

    g_autoptr(Drawing) banner = drawing_new(BANNER_WIDTH, BANNER_HEIGHT);
    drawing_add(banner, "<g transform='scale(%g) translate(0 %g)'>",
                (double)BANNER_WIDTH / SCENE_WIDTH, -piece->scene->banner_top);
    draw_cover(banner, piece->scene);
    drawing_add(banner, "</g>");
    drawing_rect(banner, 0, 0, BANNER_WIDTH, BANNER_HEIGHT, paint(0x0a0a20, 0.3));
    lettering_draw(banner, piece->title, BANNER_WIDTH / 2.0, BANNER_HEIGHT / 2.0, 18);
    return drawing_save_png(stage, folder, STAGE_FILE, error) &&
           drawing_save_png(banner, folder, BANNER_FILE, error);
}

bool pictures_save(const Piece *piece, const char *folder, GError **error) {
    return save_backdrops(piece, folder, error) && save_layer(piece->scene, folder, error) &&
           save_covers(piece, folder, error);
}
