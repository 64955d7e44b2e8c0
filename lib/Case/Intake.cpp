#include "mlirfuzz/Case/Intake.h"

#include "mlirfuzz/Case/BugReport.h"
#include "mlirfuzz/Case/LitTest.h"
#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace mlirfuzz {

static std::string findingFileBeside(StringRef file) {
  return joinPath(path::parent_path(file), "finding.json");
}

/// Whether a fuzzer wrote the file, so that every byte of it counts.
static bool isArtifact(StringRef file) {
  static const llvm::Regex name("^((crash|timeout|oom|leak|slow-unit|"
                                "minimized-from)-)?[0-9a-f]{40}$|^id[:_][0-9]");
  return name.match(path::filename(file)) ||
         fs::exists(findingFileBeside(file));
}

std::string cleanText(StringRef bytes) {
  std::string text;
  ArrayRef<char> raw(bytes.data(), bytes.size());
  if (!llvm::hasUTF16ByteOrderMark(raw) ||
      !llvm::convertUTF16ToUTF8String(raw, text))
    text = bytes.str();
  static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> table[] =
      {{"\r\n", "\n"},  {"\r", "\n"},    {"\uFEFF", ""}, {"\u200B", ""},
       {"\u00A0", " "}, {"\u202F", " "}, {"\u2007", " "}};
  for (auto [from, to] : table)
    if (StringRef(text).contains(from))
      text = replaceAll(text, from, to);
  // In a one-byte encoding such as Windows-1252, this is the no-break space.
  if (!llvm::json::isUTF8(text))
    llvm::replace(text, '\xa0', ' ');
  return text;
}

namespace {
class Reader {
public:
  Reader(StringRef file, const std::optional<Pipeline> &pipeline)
      : file(file), pipeline(pipeline) {}

  std::vector<Input> read() && {
    if (Error error = readContents())
      inputs = {{"", std::nullopt, toString(std::move(error))}};
    for (auto [index, input] : llvm::enumerate(inputs))
      input.label = printable(file) +
                    (inputs.size() > 1 ? "#" + std::to_string(index + 1) : "");
    return std::move(inputs);
  }

private:
  Error readContents();
  Error readReport(StringRef text);
  Error readTest(StringRef text, std::optional<StringRef> arguments);
  void add(Expected<Case> testCase);
  Expected<Case> decodeArtifact(StringRef bytes, Format format);

  StringRef file;
  const std::optional<Pipeline> &pipeline;
  std::vector<Input> inputs;
};
} // namespace

void Reader::add(Expected<Case> testCase) {
  Input &input = inputs.emplace_back();
  if (!testCase) {
    input.problem = toString(testCase.takeError());
  } else if (testCase->format == Format::Text &&
             testCase->body.size() > kMaxInputNesting &&
             nestingDepth(tokenize(testCase->body)) > kMaxInputNesting) {
    input.problem = "refused: brackets are nested deeper than " +
                    std::to_string(kMaxInputNesting);
  } else {
    input.testCase = std::move(*testCase);
    if (pipeline)
      input.testCase->pipeline = *pipeline;
  }
}

Expected<Case> Reader::decodeArtifact(StringRef bytes, Format format) {
  if (format == Format::Text)
    return pipeline ? Case{format, {}, splitRunLine(bytes).second.str()}
                    : Case::decode(bytes, format);
  Case testCase{format, {}, bytes.str()};
  // A binary finding keeps its pipeline in its record.
  if (auto record = llvm::expectedToOptional(readJSON(findingFileBeside(file))))
    if (const llvm::json::Object *fields = record->getAsObject())
      if (Error error =
              Pipeline::parse(fields
                                  ->getString(path::stem(file) == "reduced"
                                                  ? "reduced_pipeline"
                                                  : "pipeline")
                                  .value_or(""))
                  .moveInto(testCase.pipeline))
        return error;
  return testCase;
}

Error Reader::readTest(StringRef text, std::optional<StringRef> arguments) {
  if (std::optional<Format> format = findFormat([&](const FormatInfo &info) {
        return info.assembly &&
               (info.assembly->detect(text) ||
                path::extension(file) == info.assembly->extension);
      })) {
    Expected<std::string> binary = infoOf(*format).assembly->assemble(text);
    add(binary ? Case::decode(*binary, *format) : binary.takeError());
    return Error::success();
  }
  LitTest test = LitTest::parse(text);
  if (pipeline || test.commands.empty())
    test.commands = {pipeline ? "" : arguments.value_or("").str()};
  if (inputs.size() + test.chunks.size() * test.commands.size() >
      kMaxCasesInFile)
    return createStringError("refused: it holds more than " +
                             Twine(kMaxCasesInFile) + " cases");
  for (StringRef chunk : test.chunks) {
    StringRef body = splitRunLine(chunk).second;
    if (test.chunks.size() > 1 && tokenize(body).empty())
      continue;
    for (StringRef command : test.commands) {
      Expected<Pipeline> parsed = Pipeline::parse(command);
      add(parsed ? Expected<Case>(Case{Format::Text, *parsed, body.str()})
                 : parsed.takeError());
    }
  }
  return Error::success();
}

Error Reader::readReport(StringRef text) {
  BugReport report = BugReport::parse(text);
  for (StringRef input : report.inputs)
    if (Error error = readTest(input, report.arguments))
      return error;
  return Error::success();
}

Expected<std::string> readInputFile(StringRef file) {
  fs::file_status status;
  if (std::error_code code = fs::status(file, status))
    return llvm::errorCodeToError(code);
  if (!fs::is_regular_file(status))
    return createStringError("not a regular file");
  if (status.getSize() > kMaxInputBytes)
    return createStringError("refused: larger than " +
                             Twine(kMaxInputBytes >> 20) + " MiB");
  Expected<std::string> bytes = readFile(file);
  if (bytes && bytes->empty())
    return createStringError("the file is empty");
  return bytes;
}

Error Reader::readContents() {
  Expected<std::string> bytes = readInputFile(file);
  if (!bytes)
    return bytes.takeError();

  std::string extension = path::extension(file).lower();
  // As for mlir-opt, only the first bytes tell text from bytecode.
  Format format =
      findFormat([&](const FormatInfo &info) {
        return !info.importing.flag.empty() && info.extension == extension;
      }).value_or(detectFormat(*bytes));
  if (format != Format::Text || isArtifact(file)) {
    add(decodeArtifact(*bytes, format));
    return Error::success();
  }

  std::string text = cleanText(*bytes);
  if (isHTML(text) || extension == ".html" || extension == ".htm") {
    text = cleanText(htmlToMarkdown(text));
    extension = ".md";
  }
  bool isProse = llvm::is_contained(
      {".md", ".markdown", ".txt", ".eml", ".patch", ".diff"}, extension);
  bool hasFence =
      StringRef(text).starts_with("```") || StringRef(text).contains("\n```");
  bool isTest = !hasFence && (!isProse || detectAssembly(text) ||
                              StringRef(text).ltrim().starts_with("//"));
  if (Error error = isTest ? readTest(text, std::nullopt) : readReport(text))
    return error;
  if (inputs.empty())
    return createStringError("it holds no MLIR and no SPIR-V assembly");
  return Error::success();
}

std::vector<Input> readInputs(StringRef path,
                              const std::optional<Pipeline> &pipeline) {
  return Reader(path, pipeline).read();
}

/// Whether `file`, found in the folder `root`, is a fuzzer's bookkeeping.
static bool isBookkeeping(StringRef file, StringRef root,
                          llvm::StringMap<bool> &isAFLFolder) {
  StringRef folder = path::parent_path(file);
  if (fs::exists(findingFileBeside(file)))
    return path::stem(file) != "original";
  if (llvm::is_contained({"crashes", "hangs"}, path::filename(folder)))
    return path::filename(file) == "README.txt";
  for (; folder.size() >= root.rtrim('/').size() && !folder.empty();
       folder = path::parent_path(folder)) {
    auto [entry, isNew] = isAFLFolder.try_emplace(folder);
    if (isNew)
      entry->second = fs::exists(joinPath(folder, "fuzzer_stats")) ||
                      fs::exists(joinPath(folder, "fuzzer_setup"));
    if (entry->second)
      return true;
  }
  return false;
}

Expected<std::vector<std::string>> findInputFiles(ArrayRef<std::string> paths) {
  std::vector<std::string> found;
  llvm::StringMap<bool> isAFLFolder;
  for (const std::string &root : paths) {
    Expected<std::vector<std::string>> files = listFiles(root);
    if (!files)
      return files.takeError();
    for (std::string &file : *files)
      if (file == root || !isBookkeeping(file, root, isAFLFolder))
        found.push_back(std::move(file));
  }
  return found;
}

} // namespace mlirfuzz
