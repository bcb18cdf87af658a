#include "shmup/xml.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

struct XmlDocument {
    const char *path;
    size_t size;
    Diagnostics *diagnostics;
    GStringChunk *strings;
    GPtrArray *nodes; // the root is the first
    bool failed;
};

// An element whose end tag is still to come.
typedef struct {
    XmlNode *node;
    XmlNode *last_child;
    size_t text_start; // in the builder's `text`
} OpenElement;

typedef struct {
    XmlDocument *document;
    OpenElement open[LIMIT_NESTING];
    int depth;
    GString *text; // of all the open elements, outermost first
    Place place;   // of the tag being parsed
} Builder;

static const char *without_prefix(const char *name) {
    const char *colon = strchr(name, ':');
    return colon != NULL ? colon + 1 : name;
}

static XmlNode *new_node(Builder *builder, const char *name, const char **names,
                         const char **values) {
    XmlDocument *document = builder->document;
    size_t count = g_strv_length((char **)names);
    XmlNode *node = g_malloc0(sizeof(XmlNode) + (2 * count + 1) * sizeof(char *));
    g_ptr_array_add(document->nodes, node);
    node->document = document;
    node->name = g_string_chunk_insert(document->strings, without_prefix(name));
    node->text = "";
    node->line = builder->place.line;
    node->column = builder->place.column;
    for (size_t i = 0; i < count; i++) {
        node->attributes[2 * i] = g_string_chunk_insert(document->strings, names[i]);
        node->attributes[2 * i + 1] = g_string_chunk_insert(document->strings, values[i]);
    }
    return node;
}

static void on_start(GMarkupParseContext *context, const char *name, const char **names,
                     const char **values, void *user, GError **error) {
    Builder *builder = user;
    guint count = builder->document->nodes->len;
    if (builder->depth == LIMIT_NESTING) {
        error_set(error, ERROR_LIMIT, "elements are nested past the limit of %d", LIMIT_NESTING);
    } else if (count == LIMIT_XML_ELEMENTS) {
        error_set(error, ERROR_LIMIT, "more than the limit of %d elements", LIMIT_XML_ELEMENTS);
    } else if (builder->depth == 0 && count > 0) {
        error_set(error, ERROR_BAD_INPUT, "<%.40s> is outside the document's root element", name);
    } else {
        XmlNode *node = new_node(builder, name, names, values);
        if (builder->depth > 0) {
            OpenElement *parent = &builder->open[builder->depth - 1];
            *(parent->last_child ? &parent->last_child->next : &parent->node->first_child) = node;
            parent->last_child = node;
        }
        builder->open[builder->depth++] = (OpenElement){node, NULL, builder->text->len};
    }
}

static void on_end(GMarkupParseContext *context, const char *name, void *user, GError **error) {
    Builder *builder = user;
    const OpenElement *element = &builder->open[--builder->depth];
    const char *text = g_strstrip(builder->text->str + element->text_start);
    if (*text != '\0')
        element->node->text = g_string_chunk_insert(builder->document->strings, text);
    g_string_truncate(builder->text, element->text_start);
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, void *user,
                    GError **error) {
    Builder *builder = user;
    g_string_append_len(builder->text, text, (gssize)length);
}

static void move_place(Place *place, const char *text, size_t length) {
    for (const char *at = text; at < text + length; at++) {
        bool continues_character = (*at & 0xC0) == 0x80;
        if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
            *place = (Place){.file = place->file, .line = place->line + 1, .column = 1};
        else if (!continues_character)
            place->column++;
    }
}

// GMarkup knows only where a tag ends, so it is fed from one '<' to the next.
static bool feed(Builder *builder, GMarkupParseContext *context, const char *text, GError **error) {
    while (*text != '\0') {
        size_t length = 1 + strcspn(text + 1, "<");
        if (!g_markup_parse_context_parse(context, text, (gssize)length, error))
            return false;
        move_place(&builder->place, text, length);
        text += length;
    }
    return g_markup_parse_context_end_parse(context, error);
}

// GMarkup starts its messages with a place of its own.
static const char *cause_of(const GError *error) {
    const char *colon = error->domain == G_MARKUP_ERROR ? strstr(error->message, ": ") : NULL;
    return colon != NULL ? colon + 2 : error->message;
}

XmlDocument *xml_parse(const char *path, const char *text, Diagnostics *diagnostics) {
    static const GMarkupParser CALLBACKS = {on_start, on_end, on_text, NULL, NULL};
    g_autoptr(XmlDocument) document = g_new0(XmlDocument, 1);
    document->strings = g_string_chunk_new(BUFSIZ);
    document->nodes = g_ptr_array_new_with_free_func(g_free);
    document->path = g_string_chunk_insert(document->strings, path);
    document->size = strlen(text);
    document->diagnostics = diagnostics;

    g_autoptr(GString) open_text = g_string_new("");
    Builder builder = {.document = document, .text = open_text, .place = {path, 1, 1, NULL}};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&CALLBACKS, G_MARKUP_TREAT_CDATA_AS_TEXT, &builder, NULL);
    g_autoptr(GError) error = NULL;
    if (!feed(&builder, context, text, &error)) {
        diagnostics_error(diagnostics, builder.place, "%s%.200s",
                          error->domain == G_MARKUP_ERROR ? "not well-formed XML: " : "",
                          cause_of(error));
        return NULL;
    }
    if (document->nodes->len == 0) {
        diagnostics_error(diagnostics, (Place){.file = path}, "there is no XML element in it");
        return NULL;
    }
    return g_steal_pointer(&document);
}

XmlDocument *xml_load(const char *path, size_t limit_bytes, Diagnostics *diagnostics) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_read_file(path, limit_bytes, &error);
    if (text == NULL) {
        diagnostics_add_gerror(diagnostics, path, error);
        return NULL;
    }
    return xml_parse(path, text, diagnostics);
}

void xml_free(XmlDocument *document) {
    if (document == NULL)
        return;
    g_ptr_array_unref(document->nodes);
    g_string_chunk_free(document->strings);
    g_free(document);
}

const XmlNode *xml_root(const XmlDocument *document) {
    return g_ptr_array_index(document->nodes, 0);
}

const char *xml_path(const XmlDocument *document) {
    return document->path;
}

size_t xml_size(const XmlDocument *document) {
    return document->size;
}

bool xml_failed(const XmlDocument *document) {
    return document->failed;
}

static Place place_of(const XmlNode *node) {
    return (Place){.file = node->document->path, .line = node->line, .column = node->column};
}

bool xml_error(const XmlNode *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_valist(node->document->diagnostics, SEVERITY_ERROR, place_of(node), format,
                           arguments);
    va_end(arguments);
    node->document->failed = true;
    return false;
}

void xml_warn(const XmlNode *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_valist(node->document->diagnostics, SEVERITY_WARNING, place_of(node), format,
                           arguments);
    va_end(arguments);
}

bool xml_is(const XmlNode *node, const char *name) {
    return g_ascii_strcasecmp(node->name, name) == 0;
}

static const XmlNode *find_from(const XmlNode *node, const char *name) {
    while (node != NULL && !xml_is(node, name))
        node = node->next;
    return node;
}

const XmlNode *xml_child(const XmlNode *node, const char *name) {
    return node != NULL ? find_from(node->first_child, name) : NULL;
}

const XmlNode *xml_next(const XmlNode *node, const char *name) {
    return node != NULL ? find_from(node->next, name) : NULL;
}

size_t xml_count_children(const XmlNode *node, const char *name) {
    size_t count = 0;
    for (node = xml_child(node, name); node != NULL; node = xml_next(node, name))
        count++;
    return count;
}

const char *xml_text(const XmlNode *node, const char *attribute, const char *fallback) {
    for (const char *const *pair = node->attributes; *pair != NULL; pair += 2) {
        if (g_ascii_strcasecmp(pair[0], attribute) == 0)
            return pair[1];
    }
    return fallback;
}

static double read_number(const XmlNode *node, const char *attribute, double fallback, double least,
                          double most, bool whole) {
    const char *text = xml_text(node, attribute, NULL);
    if (text == NULL)
        return fallback;
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    if (end != text && end[strspn(end, " ")] == '\0' && number >= least && number <= most &&
        (!whole || number == floor(number)))
        return number;
    xml_error(node, "%s must be a %snumber from %.0f to %.0f, not '%.40s'", attribute,
              whole ? "whole " : "", least, most, text);
    return fallback;
}

double xml_number(const XmlNode *node, const char *attribute, double fallback, double least,
                  double most) {
    return read_number(node, attribute, fallback, least, most, false);
}

int xml_integer(const XmlNode *node, const char *attribute, int fallback, int least, int most) {
    return (int)read_number(node, attribute, fallback, least, most, true);
}

bool xml_flag(const XmlNode *node, const char *attribute, bool fallback) {
    static const char *const WORDS[] = {"0", "1", "false", "true", NULL};
    return xml_choice(node, attribute, fallback, WORDS) % 2 == 1;
}

int xml_choice(const XmlNode *node, const char *attribute, int fallback, const char *const *names) {
    const char *text = xml_text(node, attribute, NULL);
    if (text == NULL)
        return fallback;
    int index = text_index(text, names, g_strv_length((char **)names));
    if (index >= 0)
        return index;
    g_autofree char *choices = g_strjoinv(", ", (char **)names);
    xml_error(node, "%s must be one of %s, not '%.40s'", attribute, choices, text);
    return fallback;
}
