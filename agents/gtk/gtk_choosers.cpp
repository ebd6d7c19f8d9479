#include "gtk/gtk_choosers.h"

#include "loop/chosen_file.h"

namespace guidart::agent::gtk {
namespace {

constexpr guint32 suffix_rule = 2;

} // namespace

bool is_stock_chooser(GtkWidget* window) {
  const std::string_view type = G_OBJECT_TYPE_NAME(window);
  return GTK_IS_FILE_CHOOSER(window) || type == "GtkPrintUnixDialog" ||
         type == "GtkPageSetupUnixDialog";
}

const char* action_of(GtkFileChooser* chooser) {
  const GtkFileChooserAction action = gtk_file_chooser_get_action(chooser);
  return action == GTK_FILE_CHOOSER_ACTION_OPEN   ? "open"
         : action == GTK_FILE_CHOOSER_ACTION_SAVE ? "save"
                                                  : "folder";
}

std::string patterns_of(GtkFileChooser* chooser) {
  GtkFileFilter* filter = gtk_file_chooser_get_filter(chooser);
  if (filter == nullptr) {
    return {};
  }
  g_autoptr(GVariant) stored = g_variant_ref_sink(gtk_file_filter_to_gvariant(filter));
  g_autoptr(GVariant) rules = g_variant_get_child_value(stored, 1);
  std::string patterns;
  for (gsize i = 0; i < g_variant_n_children(rules); ++i) {
    guint32 kind = 0;
    const char* rule = nullptr;
    g_variant_get_child(rules, i, "(u&s)", &kind, &rule);
    const std::string text = rule;
    // Most media types are named after their usual extension.
    patterns +=
        kind == 0              ? text + " "
        : kind == suffix_rule  ? "*." + text + " "
        : text == "text/plain" ? "*.txt "
        : text == "image/*"
            ? "*.png "
            : "*." + text.substr(text.find('/') + 1, text.find('+') - text.find('/') - 1) + " ";
  }
  return patterns;
}

GtkWidget* accept_button_of(GtkWidget* chooser) {
  for (const int response :
       {GTK_RESPONSE_ACCEPT, GTK_RESPONSE_OK, GTK_RESPONSE_YES, GTK_RESPONSE_APPLY}) {
    if (GtkWidget* button = gtk_dialog_get_widget_for_response(GTK_DIALOG(chooser), response)) {
      return button;
    }
  }
  return nullptr;
}

std::string request_of(GtkWidget* window) {
  if (!GTK_IS_FILE_CHOOSER_DIALOG(window) || gtk_widget_get_mapped(window) == 0) {
    return {};
  }
  GtkFileChooser* chooser = GTK_FILE_CHOOSER(window);
  ChooserRequest request{
      .action = action_of(chooser), .folder = folder_of(chooser), .patterns = patterns_of(chooser)};
  if (request.action == "save") {
    request.name = take(gtk_file_chooser_get_current_name(chooser));
  }
  request.action += gtk_file_chooser_get_select_multiple(chooser) != 0 ? " several" : "";
  if (GtkWidget* button = accept_button_of(window)) {
    request.action += " with \"" + label_in(button) + "\"";
  }
  for (GtkFileFilter* filter : filters_of(chooser)) {
    request.filters +=
        (request.filters.empty() ? "" : "; ") + text_of(gtk_file_filter_get_name(filter));
  }
  return describe_chooser(request);
}

} // namespace guidart::agent::gtk
