// seeder FOLDER RESULT
//
// Lists the opportunities for faults in the source files under the working directory, for the units
// of FOLDER/compile_commands.json. RESULT gets them as JSON. It is a program of its own so that
// guidart needs libclang for nothing else.

#include "function_walk.h"
#include "guidart/os/files.h"
#include "guidart/study/opportunity_json.h"

#include <clang-c/CXCompilationDatabase.h>
#include <iostream>

namespace guidart::seeder {
namespace {

/// Without what would write files, or would load GCC's precompiled headers.
std::vector<std::string> arguments_for_parsing(CXCompileCommand command) {
  static const std::set<std::string> with_value{"-o", "-MF", "-MT", "-MQ"};
  static const std::set<std::string> alone{"-MD", "-MMD", "-MP", "-Winvalid-pch", "-Werror"};
  std::vector<std::string> arguments;
  for (unsigned i = 0; i < clang_CompileCommand_getNumArgs(command); ++i) {
    const std::string word = taken(clang_CompileCommand_getArg(command, i));
    if (with_value.contains(word)) {
      ++i;
    } else if (word == "-include") {
      arguments.insert(arguments.end(), {"-Xclang", word, "-Xclang"});
    } else if (!alone.contains(word)) {
      arguments.push_back(word);
    }
  }
  arguments.insert(arguments.begin() + 1, "-w");
  return arguments;
}

class Survey {
public:
  void add_unit(CXCompileCommand command) {
    fs::current_path(taken(clang_CompileCommand_getDirectory(command)));
    const std::string file = taken(clang_CompileCommand_getFilename(command));
    const std::vector<std::string> words = arguments_for_parsing(command);
    std::vector<const char*> arguments(words.size());
    std::ranges::transform(words, arguments.begin(), &std::string::c_str);
    if (clang_parseTranslationUnit2FullArgv(
            index_, nullptr, arguments.data(), static_cast<int>(arguments.size()), nullptr, 0,
            CXTranslationUnit_KeepGoing, &unit_) != CXError_Success) {
      errors.push_back(file + ": its command is not understood");
      return;
    }
    note_first_error();
    paths_.clear();
    Lookalikes lookalikes;
    add_declarations(clang_getTranslationUnitCursor(unit_), lookalikes);
    clang_disposeTranslationUnit(unit_);
  }

  std::vector<Opportunity> opportunities;
  std::vector<std::string> errors;

private:
  void note_first_error() {
    for (unsigned i = 0; i < clang_getNumDiagnostics(unit_); ++i) {
      CXDiagnostic diagnostic = clang_getDiagnostic(unit_, i);
      if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
          clang_Location_isFromMainFile(clang_getDiagnosticLocation(diagnostic)) != 0) {
        errors.push_back(
            taken(clang_formatDiagnostic(diagnostic, CXDiagnostic_DisplaySourceLocation)));
        return;
      }
    }
  }

  /// From the working directory. Empty for a file that lies elsewhere.
  const std::string& path_of(CXFile file) {
    const auto [entry, is_new] = paths_.try_emplace(file);
    if (is_new && file != nullptr) {
      const fs::path real = fs::weakly_canonical(fs::absolute(taken(clang_getFileName(file))));
      entry->second = is_within(real, root_) ? real.lexically_relative(root_) : "";
    }
    return entry->second;
  }

  void add_declarations(CXCursor scope, Lookalikes& lookalikes) {
    static const std::set functions{CXCursor_FunctionDecl,     CXCursor_CXXMethod,
                                    CXCursor_Constructor,      CXCursor_Destructor,
                                    CXCursor_FunctionTemplate, CXCursor_ConversionFunction};
    for (const CXCursor declaration : children_of(scope)) {
      const Span span = span_of(declaration);
      const std::string& path = path_of(span.file);
      if (path.empty() || clang_isDeclaration(declaration.kind) == 0) {
        continue;
      }
      if (!functions.contains(declaration.kind)) {
        add_declarations(declaration, lookalikes);
      } else if (clang_isCursorDefinition(declaration) != 0) {
        std::size_t size = 0;
        const char* source = clang_getFileContents(unit_, span.file, &size);
        for (Opportunity& found : opportunities_in(declaration, {source, size}, lookalikes)) {
          // A header is in many units, and a macro may use its argument twice.
          if (known_.emplace(path, found.begin, found.end, found.kind).second) {
            found.file = path;
            opportunities.push_back(std::move(found));
          }
        }
      }
    }
  }

  fs::path root_ = fs::current_path();
  CXIndex index_ = clang_createIndex(0, 0);
  CXTranslationUnit unit_ = nullptr;
  std::map<CXFile, std::string> paths_;
  std::set<std::tuple<std::string, std::size_t, std::size_t, FaultClass>> known_;
};

void survey_units(const char* folder, const fs::path& result) {
  CXCompilationDatabase_Error error{};
  CXCompilationDatabase database = clang_CompilationDatabase_fromDirectory(folder, &error);
  if (error != CXCompilationDatabase_NoError) {
    throw std::runtime_error("libclang cannot read compile_commands.json");
  }
  CXCompileCommands commands = clang_CompilationDatabase_getAllCompileCommands(database);
  Survey survey;
  for (unsigned i = 0; i < clang_CompileCommands_getSize(commands); ++i) {
    survey.add_unit(clang_CompileCommands_getCommand(commands, i));
  }
  const nlohmann::json answer{{"opportunities", survey.opportunities}, {"errors", survey.errors}};
  write_file(result, answer.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace
} // namespace guidart::seeder

int main(int count, char** arguments) {
  try {
    if (count != 3) {
      throw std::runtime_error("usage: seeder FOLDER RESULT");
    }
    guidart::seeder::survey_units(arguments[1], arguments[2]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
