#pragma once

#include "atspi/bus.h"
#include "loop/toolkit.h"

#include <glib.h>

#include <atspi/atspi-constants.h>
#include <memory>
#include <set>

namespace guidart::agent::atspi {

/// One accessible object, as it was last read.
struct Element {
  Reference reference;
  Handle handle = 0;
  Element* parent = nullptr;
  std::vector<Element*> children;

  // These are asked for once.
  AtspiRole role = ATSPI_ROLE_INVALID;
  std::set<std::string> interfaces;
  std::string id;
  std::string caption;

  std::uint64_t states = 0;
  std::string name;
  std::string description;
  /// What its role has besides, under the names of the properties.
  std::map<std::string, std::string> content;
  /// Of a table, row by row.
  std::vector<std::vector<Element*>> cells;

  [[nodiscard]] bool is(AtspiStateType state) const { return (states >> state & 1U) != 0; }
  [[nodiscard]] bool is_one_of(std::initializer_list<AtspiRole> roles) const;
  [[nodiscard]] bool has(const std::string& interface) const;
  [[nodiscard]] bool is_menu_entry() const;
  [[nodiscard]] bool is_table() const;
  /// All that lie under it and fit, and nothing under those.
  [[nodiscard]] std::vector<Element*> find(const std::function<bool(const Element&)>& fits) const;
};

/// Reads the applications' trees. Elements stay where they are for as long as this lives.
class Elements {
public:
  explicit Elements(Bus& bus) : bus_(bus) {}

  /// The windows, with all that lies in them.
  std::vector<Element*> read();
  /// Only its states.
  void refresh(Element& element);

private:
  Element& element_for(const Reference& reference, Element* parent);
  void visit(Element& element);
  void learn(Element& element);
  void visit_children(Element& element);
  void visit_bar(Element& bar);
  void visit_cells(Element& table);

  Bus& bus_;
  std::map<Reference, Element> known_;
  std::set<const Element*> visited_;
  /// Items that have no submenu do not get one.
  std::set<const Element*> childless_items_;
};

} // namespace guidart::agent::atspi
