#include "gtk/gtk_version.h"

namespace guidart::agent::gtk {

std::string folder_of(GtkFileChooser* chooser) {
  g_autoptr(GFile) folder = gtk_file_chooser_get_current_folder(chooser);
  return folder != nullptr ? take(g_file_get_path(folder)) : "";
}

std::vector<GtkFileFilter*> filters_of(GtkFileChooser* chooser) {
  g_autoptr(GListModel) list = gtk_file_chooser_get_filters(chooser);
  std::vector<GtkFileFilter*> filters;
  for (guint i = 0; i < g_list_model_get_n_items(list); ++i) {
    g_autoptr(GObject) filter = g_list_model_get_object(list, i);
    filters.push_back(GTK_FILE_FILTER(filter));
  }
  return filters;
}

GtkWidget* addition_to(GtkFileChooser* /*chooser*/) { return nullptr; }

void choose_file(GtkFileChooser* chooser, const std::string& path) {
  g_autoptr(GFile) file = g_file_new_for_path(path.c_str());
  gtk_file_chooser_set_file(chooser, file, nullptr);
}

void choose_folder(GtkFileChooser* chooser, const std::string& path) {
  g_autoptr(GFile) folder = g_file_new_for_path(path.c_str());
  gtk_file_chooser_set_current_folder(chooser, folder, nullptr);
}

} // namespace guidart::agent::gtk
