#include "gtk/gtk_version.h"

namespace guidart::agent::gtk {

std::string folder_of(GtkFileChooser* chooser) {
  return take(gtk_file_chooser_get_current_folder(chooser));
}

std::vector<GtkFileFilter*> filters_of(GtkFileChooser* chooser) {
  g_autoptr(GSList) list = gtk_file_chooser_list_filters(chooser);
  std::vector<GtkFileFilter*> filters;
  for (const GSList* link = list; link != nullptr; link = link->next) {
    filters.push_back(GTK_FILE_FILTER(link->data));
  }
  return filters;
}

GtkWidget* addition_to(GtkFileChooser* chooser) {
  return gtk_file_chooser_get_extra_widget(chooser);
}

void choose_file(GtkFileChooser* chooser, const std::string& path) {
  gtk_file_chooser_set_filename(chooser, path.c_str());
}

void choose_folder(GtkFileChooser* chooser, const std::string& path) {
  gtk_file_chooser_set_current_folder(chooser, path.c_str());
}

} // namespace guidart::agent::gtk
