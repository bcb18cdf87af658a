// An XML file as a tree, for the readers of maps and BulletML. GMarkup does the parsing, so no DTD
// or entity is ever fetched. Names match in any letter case and without their namespace prefix.
//
// A reader reports faults on the node at fault and carries on; it asks xml_failed() at the end.
#pragma once

#include "base/diagnostics.h"

typedef struct XmlDocument XmlDocument;

typedef struct XmlNode {
    XmlDocument *document;
    const char *name;
    const char *text; // its own, without white space at the ends
    struct XmlNode *first_child, *next;
    int line, column;         // of the start tag
    const char *attributes[]; // name, value, name, value ... NULL
} XmlNode;

// NULL after adding the error to `diagnostics`, which also takes the document's later reports.
XmlDocument *xml_parse(const char *path, const char *text, Diagnostics *diagnostics);
XmlDocument *xml_load(const char *path, size_t limit_bytes, Diagnostics *diagnostics);
void xml_free(XmlDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(XmlDocument, xml_free)

const XmlNode *xml_root(const XmlDocument *document);
const char *xml_path(const XmlDocument *document);
size_t xml_size(const XmlDocument *document);
bool xml_failed(const XmlDocument *document);

// Always false, so that a failure is one statement.
bool xml_error(const XmlNode *node, const char *format, ...) G_GNUC_PRINTF(2, 3);
void xml_warn(const XmlNode *node, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool xml_is(const XmlNode *node, const char *name);
// The first child, or the next sibling, of this name; NULL if there is none, or `node` is NULL.
const XmlNode *xml_child(const XmlNode *node, const char *name);
const XmlNode *xml_next(const XmlNode *node, const char *name);
size_t xml_count_children(const XmlNode *node, const char *name);

// Each gives `fallback` for an attribute that is absent; and for a wrong one, after an error.
const char *xml_text(const XmlNode *node, const char *attribute, const char *fallback);
double xml_number(const XmlNode *node, const char *attribute, double fallback, double least,
                  double most);
int xml_integer(const XmlNode *node, const char *attribute, int fallback, int least, int most);
bool xml_flag(const XmlNode *node, const char *attribute, bool fallback);
// The value's index among `names`, which end with NULL.
int xml_choice(const XmlNode *node, const char *attribute, int fallback, const char *const *names);
