#pragma once

#include "gtk/gtk_objects.h"
#include "loop/grid_cells.h"
#include "x11/devices.h"

/// What GTK 3 and GTK 4 do in different ways. The folders gtk3 and gtk4 each have all of it.
namespace guidart::agent::gtk {

// Layout

/// Children in layout order, those that GTK made itself included.
std::vector<GtkWidget*> children_of(GtkWidget* widget);
/// Of its visible children. Empty unless `container` is a grid.
std::vector<GridCells<GtkWidget>> cells_in(GtkWidget* container);
/// Of a button, a viewport or a combo box.
GtkWidget* content_of(GtkWidget* holder);
GtkWidget* window_of(GtkWidget* widget);
/// In its own coordinates.
GdkRectangle bounds_of(GtkWidget* widget);
/// Leaves the point as it is, and returns false, if the two are not in one window.
bool translate(GtkWidget* from, GtkWidget* to, GdkPoint& point);
/// The part of `widget` that its containers do not clip away, in its own coordinates.
GdkRectangle shown_area(GtkWidget* widget);
/// Whether a click at its own `point` reaches `widget`, and not something above.
bool is_exposed(GtkWidget* widget, GdkPoint point);

// Menus

/// The menu that a click on `widget` opens, or null.
GtkWidget* menu_of(GtkWidget* widget);
bool is_menu_item(GtkWidget* widget);
bool is_open(GtkWidget* menu);
/// The menus that are open now. A grab does not tell: each group of windows has its own.
std::vector<GtkWidget*> open_menus();
/// Whether an open menu belongs to a control or to another menu, and so is no window.
bool is_subordinate(GtkWidget* menu);
void close_menus();

// The tree

bool is_application_window(GtkWidget* toplevel);
/// Its role, title and modality. It may be a popup, or a dialog that is drawn within a window.
void read_window(GtkWidget* window, Node& node);
std::string id_of(GtkWidget* widget);
enum class Listing { as_widget, as_window, left_out };
Listing listing_of(GtkWidget* child);
/// Those of its children that are widgets in their own right.
std::vector<GtkWidget*> listed_children_of(GtkWidget* container);
bool shows(GtkWidget* container, GtkWidget* child);
/// Gives `node` its role and properties, or returns false if `widget` is not a control.
bool read_own_control(GtkWidget* widget, Node& node);
void read_container(GtkWidget* widget, Node& node);
/// Adds what the application has said about a control in another place than the control.
void add_outer_clues(GtkWidget* control, Node& node);
std::string tooltip_of(GtkWidget* widget);

// Looks

/// What the theme and the application's style sheets give one widget, in words.
struct Look {
  std::string font;
  std::string colour;
  std::string background;
};
Look look_of(GtkWidget* widget);
/// How the text at `place` differs from plain text.
std::string words_at(const GtkTextIter& place);
/// Whether a widget with no role draws something of its own, or takes clicks.
bool is_canvas(GtkWidget* widget);
void draw(GtkWidget* widget, cairo_t* painter);
/// Of the strip at its left in which the application or a library paints. 0 if it has none.
int gutter_width_of(GtkTextView* view);
/// False if `widget` is no image.
bool read_image(GtkWidget* widget, Node& node);
std::string image_in(GtkCellRenderer* cell);

// Abilities

bool takes_presses(GtkWidget* widget);
bool has_own_context_menu(GtkWidget* widget);
bool takes_focus(GtkWidget* widget);
/// The enabled ones, with whether one of the `commands` does the same.
std::map<std::string, bool> shortcuts_of(GtkWindow* window, const Targets& commands);
/// Of the views that only this version has.
void add_view_abilities(GtkWidget* widget, Handle handle, std::vector<Ability>& list);

// Input

Display* x_display();
/// Of a point of a widget that shows.
GdkPoint on_screen(GtkWidget* widget, GdkPoint point);
/// Sends a key to `window`, from where GTK routes it by focus and grabs.
void press_key(GtkWidget* window, guint key, guint modifiers = 0);
/// Sends all that is waiting to the X server. True if that has given the loop work.
bool flush_display();
/// Raises `window` and gives it the keyboard.
void activate(GtkWidget* window);
/// False if it does not take the keyboard.
bool give_focus(GtkWidget* widget);
/// Returns why it cannot, or nothing.
std::string choose_menu_item(GtkWidget* item);
/// What has to happen before `widget` can be given any input.
Gesture plan_approach(GtkWidget* widget);
/// Empty unless `input` is for a combo box, or for a view that only this version has.
Gesture plan_own_input(GtkWidget* widget, const Input& input);

// File choosers

std::string folder_of(GtkFileChooser* chooser);
std::vector<GtkFileFilter*> filters_of(GtkFileChooser* chooser);
/// The widget that the application has put into it, or null.
GtkWidget* addition_to(GtkFileChooser* chooser);
void choose_file(GtkFileChooser* chooser, const std::string& path);
void choose_folder(GtkFileChooser* chooser, const std::string& path);

} // namespace guidart::agent::gtk
