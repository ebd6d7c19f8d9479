#include "function_walk.h"

#include "guidart/model/utf8.h"
#include "operators.h"

#include <algorithm>
#include <charconv>
#include <limits>

namespace guidart::seeder {
namespace {

constexpr const char* blanks = " \t\r\n";

/// What an expression inherits from those around it.
struct Context {
  Span statement;
  /// It is set, returned or passed.
  bool is_value = false;
};

bool passes_its_value_on(CXCursorKind kind) {
  return kind == CXCursor_UnexposedExpr || kind == CXCursor_ParenExpr ||
         kind == CXCursor_CStyleCastExpr || kind == CXCursor_CXXStaticCastExpr ||
         kind == CXCursor_CXXFunctionalCastExpr || kind == CXCursor_ConditionalOperator ||
         kind == CXCursor_BinaryOperator || kind == CXCursor_InitListExpr;
}

std::vector<CXCursor> arguments_of(CXCursor call) {
  std::vector<CXCursor> arguments(
      static_cast<std::size_t>(std::max(0, clang_Cursor_getNumArguments(call))));
  for (unsigned i = 0; i < arguments.size(); ++i) {
    arguments[i] = clang_Cursor_getArgument(call, i);
  }
  return arguments;
}

class FunctionWalk {
public:
  FunctionWalk(CXCursor function, std::string_view source, Lookalikes& lookalikes)
      : function_(span_of(function)), source_(source), lookalikes_(lookalikes) {}

  void walk(CXCursor cursor, Context context) {
    if (cursor.kind == CXCursor_ParmDecl) {
      variables_.push_back(cursor);
      return;
    }
    // The types that `sizeof` and the like ask about are not computed with.
    if (cursor.kind == CXCursor_UnaryExpr || cursor.kind == CXCursor_StaticAssert) {
      return;
    }
    std::vector<CXCursor> children = children_of(cursor);
    if (cursor.kind == CXCursor_CaseStmt && !children.empty()) {
      children.erase(children.begin(), children.end() - 1);
    }
    context_ = context;
    examine(cursor, children);
    const std::size_t outer_variables = variables_.size();
    const bool has_statements = clang_isStatement(cursor.kind) != 0 &&
                                cursor.kind != CXCursor_ReturnStmt &&
                                cursor.kind != CXCursor_DeclStmt;
    for (const CXCursor child : children) {
      walk(child, {has_statements || context.statement.file == nullptr ? span_of(child)
                                                                       : context.statement,
                   is_value_of(cursor, child, context)});
    }
    if (cursor.kind != CXCursor_DeclStmt) {
      variables_.resize(outer_variables);
    }
    if (cursor.kind == CXCursor_VarDecl) {
      variables_.push_back(cursor);
    }
  }

  std::vector<Opportunity> found;

private:
  void examine(CXCursor cursor, const std::vector<CXCursor>& children) {
    switch (cursor.kind) {
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
      examine_operator(children);
      break;
    case CXCursor_UnaryOperator:
      examine_increment(span_of(cursor));
      break;
    case CXCursor_IfStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_ForStmt:
    case CXCursor_ConditionalOperator:
      examine_condition(cursor, children);
      break;
    case CXCursor_CallExpr:
      if (name_of(cursor).starts_with("operator")) {
        examine_operator(arguments_of(cursor));
      } else {
        examine_arguments(arguments_of(cursor));
      }
      break;
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
      examine_name(cursor);
      break;
    case CXCursor_IntegerLiteral:
    case CXCursor_StringLiteral:
    case CXCursor_CXXBoolLiteralExpr:
      examine_literal(span_of(cursor));
      break;
    default:
      break;
    }
  }

  [[nodiscard]] bool is_value_of(CXCursor parent, CXCursor child, const Context& context) const {
    if (parent.kind == CXCursor_CallExpr) {
      return std::ranges::any_of(arguments_of(parent), [&](CXCursor argument) {
        return span_of(argument).begin == span_of(child).begin &&
               span_of(argument).end == span_of(child).end;
      });
    }
    const bool is_assigned = parent.kind == CXCursor_BinaryOperator &&
                             sign_before(span_of(child)) == '=' && is_assignment(parent);
    return is_assigned || parent.kind == CXCursor_ReturnStmt || parent.kind == CXCursor_VarDecl ||
           (context.is_value && passes_its_value_on(parent.kind));
  }

  [[nodiscard]] bool is_assignment(CXCursor operation) const {
    return text(between(children_of(operation))) == "=";
  }

  void examine_operator(const std::vector<CXCursor>& operands) {
    const Span sign = between(operands);
    if (auto others = others_for(text(sign), std::ranges::all_of(operands, is_number))) {
      add(others->kind, sign, std::move(others->spellings));
    }
  }

  void examine_increment(const Span& whole) {
    for (const unsigned at : {whole.begin, whole.end - 2}) {
      const Span sign{whole.file, at, at + 2};
      if (text(sign) == "++" || text(sign) == "--") {
        add(FaultClass::arithmetic, sign, others_for(text(sign), false)->spellings);
        return;
      }
    }
  }

  void examine_condition(CXCursor whole, const std::vector<CXCursor>& parts) {
    for (const CXCursor part : parts) {
      const Span span = span_of(part);
      const char before = sign_before(span);
      const char after = sign_after(span);
      const bool is_condition = whole.kind == CXCursor_ConditionalOperator ? after == '?'
                                : whole.kind == CXCursor_ForStmt ? before == ';' && after == ';'
                                                                 : before == '(' && after == ')';
      if (is_condition && clang_isExpression(part.kind) != 0 && is_balanced(text(span)) &&
          span.end < span_of(whole).end) {
        if (whole.kind != CXCursor_ConditionalOperator) {
          context_.statement = span;
        }
        add(FaultClass::inverted, span, {"!(" + std::string(text(span)) + ")"});
        return;
      }
    }
  }

  /// Neighbours of one type.
  void examine_arguments(const std::vector<CXCursor>& arguments) {
    for (std::size_t i = 1; i < arguments.size(); ++i) {
      const Span left = span_of(arguments[i - 1]);
      const Span right = span_of(arguments[i]);
      if (text(between({arguments[i - 1], arguments[i]})) == "," && text(left) != text(right) &&
          is_balanced(text(left)) && is_balanced(text(right)) &&
          type_name_of(arguments[i - 1]) == type_name_of(arguments[i])) {
        add(FaultClass::exchanged, {left.file, left.begin, right.end},
            {std::string(text(right)) + std::string(text({left.file, left.end, right.begin})) +
             std::string(text(left))});
      }
    }
  }

  void examine_name(CXCursor use) {
    const CXCursor declaration = clang_getCursorReferenced(use);
    const Span span = name_span_of(use);
    if (text(span) != name_of(declaration) || text(span).starts_with("operator")) {
      return;
    }
    if (declaration.kind == CXCursor_FunctionDecl || declaration.kind == CXCursor_CXXMethod) {
      add(FaultClass::method, span, lookalikes_.of(declaration, span));
    } else if (!context_.is_value) {
      return;
    } else if (declaration.kind == CXCursor_FieldDecl ||
               declaration.kind == CXCursor_EnumConstantDecl) {
      add(FaultClass::attribute, span, lookalikes_.of(declaration, span));
    } else if (declaration.kind == CXCursor_VarDecl || declaration.kind == CXCursor_ParmDecl) {
      std::vector<std::string> others;
      for (const CXCursor variable : variables_) {
        if (const std::string name = name_of(variable);
            name != text(span) && text(name_span_of(variable)) == name && !name.empty() &&
            type_name_of(variable) == type_name_of(declaration)) {
          others.push_back(name);
        }
      }
      add(FaultClass::variable, span, others);
    }
  }

  /// In C, the Boolean values are macros that stand for numbers.
  void examine_literal(const Span& span) {
    static const std::map<std::string_view, std::string> opposites{
        {"true", "false"}, {"false", "true"}, {"TRUE", "FALSE"}, {"FALSE", "TRUE"}};
    const std::string_view written = text(span);
    long number = 0;
    if (const auto opposite = opposites.find(written); opposite != opposites.end()) {
      add(FaultClass::boolean, span, {opposite->second});
    } else if (written.size() >= 2 && written.starts_with('"') && written.ends_with('"')) {
      add(FaultClass::string, span, {std::string(written.substr(0, written.size() - 1)) + "X\""});
    } else if (const auto [rest, error] = std::from_chars(written.begin(), written.end(), number);
               error == std::errc() && rest == written.end() && context_.is_value &&
               number < std::numeric_limits<int>::max()) {
      add(FaultClass::integer, span, {std::to_string(number + 1), number == 0 ? "2" : "0"});
    }
  }

  void add(FaultClass kind, const Span& span, std::vector<std::string> replacements) {
    // JSON cannot carry a piece of a source that is not UTF-8.
    if (!replacements.empty() && !text(span).empty() &&
        as_utf8(replacements[0]) == replacements[0]) {
      found.push_back({.kind = kind,
                       .begin = span.begin,
                       .end = span.end,
                       .replacements = std::move(replacements),
                       .first_line = static_cast<int>(context_.statement.first_line),
                       .last_line = static_cast<int>(context_.statement.last_line),
                       .function_line = static_cast<int>(function_.first_line)});
    }
  }

  /// Empty unless it lies in the function.
  [[nodiscard]] std::string_view text(const Span& span) const {
    return span.file == function_.file && function_.begin <= span.begin && span.begin <= span.end &&
                   span.end <= function_.end
               ? source_.substr(span.begin, span.end - span.begin)
               : "";
  }

  /// What is written between two operands, without the blanks around it.
  [[nodiscard]] Span between(const std::vector<CXCursor>& operands) const {
    if (operands.size() != 2) {
      return {};
    }
    const Span gap{span_of(operands[0]).file, span_of(operands[0]).end, span_of(operands[1]).begin};
    const std::size_t first = text(gap).find_first_not_of(blanks);
    return first == std::string::npos
               ? Span{}
               : Span{gap.file, gap.begin + static_cast<unsigned>(first),
                      gap.begin + static_cast<unsigned>(text(gap).find_last_not_of(blanks)) + 1};
  }

  [[nodiscard]] char sign_before(const Span& span) const {
    const std::string_view before = text({span.file, function_.begin, span.begin});
    const std::size_t at = before.find_last_not_of(blanks);
    return at != std::string::npos ? before[at] : ' ';
  }

  [[nodiscard]] char sign_after(const Span& span) const {
    const std::string_view after = text({span.file, span.end, function_.end});
    const std::size_t at = after.find_first_not_of(blanks);
    return at != std::string::npos ? after[at] : ' ';
  }

  /// An expression that begins or ends within a macro's arguments is not.
  static bool is_balanced(std::string_view written) {
    return std::ranges::count(written, '(') == std::ranges::count(written, ')');
  }

  Span function_;
  std::string_view source_;
  Lookalikes& lookalikes_;
  /// Of the cursor that is being examined.
  Context context_;
  /// Those in scope.
  std::vector<CXCursor> variables_;
};

} // namespace

std::vector<Opportunity> opportunities_in(CXCursor function, std::string_view source,
                                          Lookalikes& lookalikes) {
  FunctionWalk walk(function, source, lookalikes);
  walk.walk(function, {});
  return std::move(walk.found);
}

} // namespace guidart::seeder
