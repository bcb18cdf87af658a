// What the parts of the TMX reader share. Each reports faults on the XML node at fault and carries
// on, so that one run shows them all.
#pragma once

#include "base/io/files.h"
#include "shmup/map/content.h"
#include "shmup/xml/xml.h"

typedef struct {
    TileMap *map;
    Diagnostics *diagnostics;
    GHashTable *finders;   // a document's path -> FileFinder
    GHashTable *documents; // canonical path -> XmlDocument, or NULL: the tilesets and templates
    GHashTable *tilesets;  // XmlNode -> Tileset
    GHashTable *templates; // XmlNode -> what tmx_objects.c made of it
    size_t included_bytes;
    int64_t cells; // in all layers so far
} TmxReader;

// tmx.c

// NULL if there were errors.
TileMap *tmx_read(const XmlNode *root, Diagnostics *diagnostics);

// tmx_values.c

// A position or a length, in pixels.
double tmx_pixels(const XmlNode *node, const char *attribute, double fallback);
// #AARRGGBB, or #RRGGBB as opaque.
uint32_t tmx_color(const XmlNode *node, const char *attribute, uint32_t fallback);
MapProperties tmx_properties(TmxReader *reader, const XmlNode *owner);
// The whole of an <image>. Its size may be known even where the file is missing.
MapPicture tmx_image(TmxReader *reader, const XmlNode *image);
// The root of the file that an attribute names, which must be a <`root_name`>; NULL after an error.
const XmlNode *tmx_include(TmxReader *reader, const XmlNode *node, const char *attribute,
                           const char *root_name);

// tmx_tileset.c

// A <tileset> of a map or a template, wherever it is defined. Its tileset is NULL after an error.
TileRange tmx_tileset(TmxReader *reader, const XmlNode *node);

// tmx_cells.c

// Reads a whole number and its flags from the front of `text`, and moves past it.
bool tmx_take_cell(const char **text, uint32_t *cell);
// The `gid` attribute; 0 if there is none.
uint32_t tmx_gid(const XmlNode *node);
CellGrid tmx_cells(TmxReader *reader, const XmlNode *layer);

// tmx_objects.c

// Adds an <objectgroup>'s objects to the map, and a layer for those that are tiles.
void tmx_objects(TmxReader *reader, const XmlNode *group, MapLayer layer);
