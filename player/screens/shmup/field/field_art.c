#include "screens/shmup/field/field_art.h"

#include "base/paths.h"

static SkinPicture load(Gallery *gallery, const char *folder, const char *name,
                        Diagnostics *diagnostics) {
    g_autofree char *file = g_strconcat("charts/shmup/", folder, name, ".svg", NULL);
    g_autofree char *path = paths_bundled(file);
    g_autoptr(GError) error = NULL;
    SkinPicture picture = {0};
    if (!gallery_load(gallery, path, NULL, &picture, &error))
        diagnostics_warn(diagnostics, (Place){.file = path}, "%s", error->message);
    return picture;
}

static DrawCell cell_at(uint32_t cell) {
    const DrawPoint centre = bullet_cell_centre(cell);
    const BulletShape shape = cell < FIRST_PARTICLE_CELL
                                  ? bullet_shape((Art)(ART_FIRST_BULLET + cell % BULLET_KINDS))
                                  : (BulletShape){PARTICLE_RADIUS, PARTICLE_RADIUS};
    const DrawRect from = {centre.x - shape.half_width, centre.y - shape.half_height,
                           2 * shape.half_width, 2 * shape.half_height};
    return (DrawCell){.from = from, .width = from.w, .height = from.h};
}

void field_art_load(FieldArt *art, Gallery *gallery, Diagnostics *diagnostics) {
    for (Art craft = 0; craft < ART_FIRST_BULLET; craft++)
        art->craft[craft] = load(gallery, "craft/", ART_NAMES[craft], diagnostics);
    art->bullets = load(gallery, "", "bullets", diagnostics);
    for (uint32_t cell = 0; cell < BULLET_CELLS; cell++)
        art->bullet_cells[cell] = cell_at(cell);
    for (Art any = 0; any < ART_COUNT; any++)
        art->bullet_scales[any] = (float)(1 / art_radius(any));
}
