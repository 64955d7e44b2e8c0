#include "mlirfuzz/Intake/Intake.h"

#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Intake/BugReport.h"
#include "mlirfuzz/Intake/InputFiles.h"
#include "mlirfuzz/Intake/LitTest.h"
#include "mlirfuzz/Intake/Script.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace mlirfuzz {

static constexpr size_t kMaxBytesOfCases = size_t(256) << 20;

/// The format that MLIR reads from a file with this name, by its extension.
static std::optional<Format> formatNamed(StringRef file) {
  std::string extension = path::extension(file).lower();
  return findFormat([&](const FormatInfo &info) {
    return info.read &&
           (extension == info.extension ||
            (info.assembly && extension == info.assembly->extension));
  });
}

static bool isBinary(StringRef bytes) {
  return !infoOf(detectFormat(bytes)).isText();
}

static bool isArchive(StringRef bytes) {
  static constexpr llvm::StringLiteral starts[] = {
      "PK\3\4",           "\x1f\x8b",   "BZh", "\xfd\x37zXZ",
      "\x28\xb5\x2f\xfd", "7z\xbc\xaf", "Rar!"};
  constexpr size_t tarMagicAt = 257;
  return bytes.substr(tarMagicAt).starts_with("ustar") ||
         llvm::any_of(
             starts, [&](StringRef start) { return bytes.starts_with(start); });
}

namespace {
/// A text that commands can read.
struct Source {
  std::string text;
  Format format;
  bool isUsed = false;
};

class Reader {
public:
  Reader(StringRef file, const std::optional<Step> &given)
      : file(file), given(given) {}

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
  Expected<Case> decodeArtifact(StringRef bytes, Format format);
  Error readTest(Source &test, bool isWholeFile);
  Error readReport(const BugReport &report);
  Error addScript(const Script &script, llvm::MutableArrayRef<Source> sources,
                  bool isLit);
  Expected<std::string> readNamedFile(StringRef name);
  Error addPlain(const Source &source, std::vector<LeftOut> leftOut);
  Error addChain(const Chain &chain, StringRef text);
  void add(Expected<Case> testCase, ArrayRef<Step> steps = {});

  StringRef file;
  const std::optional<Step> &given;
  std::vector<Input> inputs;
  size_t bytesOfCases = 0;
};
} // namespace

/// `testCase` is that of the first of `steps`.
void Reader::add(Expected<Case> testCase, ArrayRef<Step> steps) {
  Input &input = inputs.emplace_back();
  if (!testCase) {
    input.problem = toString(testCase.takeError());
    return;
  }
  if (infoOf(testCase->format).isText() &&
      testCase->body.size() > kMaxInputNesting &&
      nestingDepth(tokenize(testCase->body)) > kMaxInputNesting) {
    input.problem = "refused: brackets are nested deeper than " +
                    std::to_string(kMaxInputNesting);
    return;
  }
  bytesOfCases += testCase->body.size();
  input.testCase = std::move(*testCase);
  if (given) {
    input.testCase->pipeline = given->pipeline;
    input.leftOut = given->leftOut;
  }
  for (const Step &step : steps)
    llvm::append_range(input.leftOut, step.leftOut);
  if (!steps.empty())
    input.laterSteps = steps.drop_front();
}

/// Whether the part of a split file has nothing but comments.
static bool isBlank(StringRef chunk, Format format) {
  return llvm::all_of(llvm::split(chunk, '\n'), [&](StringRef line) {
    return line.trim().empty() ||
           line.ltrim().starts_with(infoOf(format).comment);
  });
}

Error Reader::addChain(const Chain &chain, StringRef text) {
  const Step &first = chain.steps.front();
  bool isText = infoOf(first.format).isText() && !isBinary(text);
  std::vector<StringRef> chunks =
      splitInput(text, isText ? chain.splitMarker : "");
  size_t before = inputs.size();
  for (StringRef chunk : chunks) {
    if (inputs.size() == kMaxCasesInFile || bytesOfCases > kMaxBytesOfCases)
      return createStringError("refused: it holds more than " +
                               Twine(kMaxCasesInFile) +
                               " cases, or more than " +
                               Twine(kMaxBytesOfCases >> 20) + " MiB of them");
    if (chunks.size() == 1 || !isBlank(chunk, first.format))
      add(first.on(chunk), chain.steps);
  }
  if (inputs.size() == before)
    add(first.on(""), chain.steps);
  return Error::success();
}

/// Adds a text that no command reads: it is read and verified.
Error Reader::addPlain(const Source &source, std::vector<LeftOut> leftOut) {
  return addChain({std::nullopt,
                   "",
                   mlir::kDefaultSplitMarker,
                   {{source.format, {}, std::move(leftOut)}}},
                  source.text);
}

/// A stranger's command must not get other files into a finding, so this reads
/// only IR, and only at or under the folder of the file that has the command.
Expected<std::string> Reader::readNamedFile(StringRef name) {
  StringRef relative = name;
  if (!relative.consume_front("%S/"))
    relative.consume_front("%p/");
  llvm::SmallString<128> folder, real;
  std::ignore = fs::real_path(file, folder);
  path::remove_filename(folder);
  if (fs::real_path(joinPath(folder, relative), real))
    return createStringError("the command reads " + name +
                             ", which is not there");
  if (!real.starts_with((folder + "/").str()) || !formatNamed(real))
    return createStringError(
        "refused: the command reads " + name +
        ", which is not a file of IR in the same folder or below it");
  Expected<std::string> bytes = readInputFile(real);
  return bytes && !isBinary(*bytes) ? cleanText(*bytes) : std::move(bytes);
}

/// A chain whose input the script does not make reads each of the `sources`
/// that suits it, since people paste a file without its name.
Error Reader::addScript(const Script &script,
                        llvm::MutableArrayRef<Source> sources, bool isLit) {
  size_t before = inputs.size();
  for (const Chain &chain : script.chains) {
    if (!chain.problem.empty()) {
      add(createStringError(chain.problem));
      continue;
    }
    StringRef name = chain.file;
    bool isOtherFile =
        sources.empty() || (isLit && name.starts_with("%") && name != "%s");
    if (chain.text || isOtherFile) {
      Expected<std::string> text =
          chain.text ? *chain.text : readNamedFile(name);
      if (!text)
        add(text.takeError());
      else if (Error error = addChain(chain, *text))
        return error;
      continue;
    }
    auto suits = [&](const Source &source) {
      return infoOf(source.format)
          .sharesReaderWith(infoOf(chain.steps[0].format));
    };
    for (Source &source : sources)
      if (suits(source) || llvm::none_of(sources, suits)) {
        source.isUsed = true;
        if (Error error = addChain(chain, source.text))
          return error;
      }
  }
  if (script.chains.empty())
    return Error::success();
  for (const LeftOut &item : script.leftOut)
    if (item.couldMatter)
      add(createStringError(item.what + " is left out: " + item.why));
    else
      inputs[before].leftOut.push_back(item);
  return Error::success();
}

/// Adds the cases of the commands that `test` has for itself, if it has any.
Error Reader::readTest(Source &test, bool isWholeFile) {
  auto pipes = readRunLines(test.text);
  if (!pipes)
    return pipes.takeError();
  if (pipes->empty() && isWholeFile)
    *pipes = findCommandsInComments(test.text);
  std::optional<ShellPipe> recorded = readReproducerCommand(test.text);
  if (recorded)
    pipes->push_back(*recorded);
  Expected<Script> script = Script::follow(*pipes, test.text);
  if (!script)
    return script.takeError();
  if (given) {
    // Only how the file is split still counts.
    test.isUsed = true;
    return addChain(
        {std::nullopt, "", splitMarkerOf(script->chains), {{test.format}}},
        test.text);
  }
  if (script->chains.empty() && isWholeFile)
    return addPlain(test, script->leftOut);
  // A call without passes only asks for the recorded ones.
  if (recorded)
    llvm::erase_if(script->chains, [&](const Chain &chain) {
      return script->chains.size() > 1 && &chain != &script->chains.back() &&
             chain.steps.size() == 1 && chain.steps[0].pipeline.steps.empty() &&
             !chain.steps[0].pipeline.translation;
    });
  return addScript(*script, test, /*isLit=*/true);
}

static Source sourceOf(StringRef text) {
  return {text.str(), detectAssembly(text).value_or(detectFormat(text))};
}

Error Reader::readReport(const BugReport &report) {
  Expected<Script> script = Script::follow(report.commands, "");
  if (!script)
    return script.takeError();
  std::vector<Source> sources;
  llvm::transform(report.inputs, std::back_inserter(sources), sourceOf);
  // The files that commands write may have RUN lines too.
  std::vector<Source> written;
  for (const ShellPipe &pipe : report.commands)
    if (const std::optional<std::string> &text = pipe.front().inputText)
      written.push_back(sourceOf(*text));
  if (script->chains.empty() || given)
    llvm::append_range(sources, std::exchange(written, {}));
  else if (sources.empty() &&
           llvm::any_of(script->chains,
                        [](const Chain &chain) { return !chain.text; }))
    sources = written;
  for (Source &source : sources)
    if (Error error = readTest(source, /*isWholeFile=*/false))
      return error;
  if (given)
    return Error::success();

  if (!report.guess.empty())
    for (Chain &chain : script->chains) {
      chain.splitMarker = mlir::kDefaultSplitMarker;
      if (!chain.steps.empty())
        chain.steps[0].leftOut.push_back(
            {"the author's command", report.guess});
    }
  if (Error error = addScript(*script, sources, /*isLit=*/false))
    return error;
  std::vector<LeftOut> leftOut;
  if (script->chains.empty())
    leftOut = script->leftOut;
  bool hasSteps = llvm::any_of(
      script->chains, [](const Chain &chain) { return !chain.steps.empty(); });
  for (const Source &source : sources) {
    std::vector<LeftOut> ofSource = leftOut;
    if (!hasSteps && infoOf(source.format).isReadByOpt())
      ofSource.push_back({"the author's command",
                          "the text has no call of mlir-opt or mlir-translate "
                          "that can be run; give --pipeline",
                          true});
    if (Error error =
            source.isUsed ? Error::success() : addPlain(source, ofSource))
      return error;
  }
  return Error::success();
}

Expected<Case> Reader::decodeArtifact(StringRef bytes, Format format) {
  if (infoOf(format).isText())
    return given ? Case{format, {}, splitRunLine(bytes, format).second.str()}
                 : Case::decode(bytes, format);
  Case testCase{format, {}, bytes.str()};
  // A binary finding keeps its pipeline in its record.
  if (std::optional<std::string> record = findingRecordOf(file))
    if (auto value = llvm::expectedToOptional(readJSON(*record)))
      if (const llvm::json::Object *fields = value->getAsObject())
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

Error Reader::readContents() {
  Expected<std::string> bytes = readInputFile(file);
  if (!bytes)
    return bytes.takeError();
  // As for the tools, the first bytes tell text from binary.
  std::optional<Format> named = formatNamed(file);
  Format format = named && !infoOf(*named).isReadByOpt()
                      ? formatAsReadBy(*named, *bytes)
                      : detectFormat(*bytes);
  const FormatInfo &info = infoOf(format);
  bool isAssembly =
      info.assembly && (info.assembly->detect(*bytes) ||
                        path::extension(file) == info.assembly->extension);
  if (isArtifact(file) || (!info.isText() && !isAssembly)) {
    add(decodeArtifact(*bytes, format));
    return Error::success();
  }
  if (isArchive(*bytes))
    return createStringError("it is an archive; unpack it first");

  std::string text = cleanText(*bytes),
              extension = path::extension(file).lower();
  if (isAssembly && !info.assembly->detect(text)) {
    Expected<std::string> binary = info.assembly->assemble(text);
    add(binary ? Case::decode(*binary, format) : binary.takeError());
    return Error::success();
  }
  if (isHTML(text) || extension == ".html" || extension == ".htm") {
    text = cleanText(htmlToMarkdown(text));
    extension = ".md";
  }
  Source source = sourceOf(text);
  if (source.format == Format::Text)
    source.format = format;
  bool isProse = llvm::is_contained(
      {".md", ".markdown", ".txt", ".log", ".eml", ".patch", ".diff"},
      extension);
  bool hasFence =
      StringRef(text).starts_with("```") || StringRef(text).contains("\n```");
  if (!hasFence && !startsWithCommand(text) &&
      (!isProse || source.format != Format::Text ||
       StringRef(text).ltrim().starts_with("//")))
    return readTest(source, /*isWholeFile=*/true);

  std::vector<BugReport> reports = BugReport::parsePatch(text);
  // The message of a patch may have a reproducer of its own.
  BugReport message = BugReport::parse(StringRef(text).split("\n+++ ").first);
  for (BugReport &test : reports)
    if (message.inputs.empty() && message.guess.empty() &&
        !message.commands.empty())
      std::tie(test.commands, test.guess) =
          std::tie(message.commands, message.guess);
  if (reports.empty() || !message.inputs.empty())
    reports.push_back(std::move(message));
  for (const BugReport &report : reports)
    if (Error error = readReport(report))
      return error;
  if (inputs.empty())
    return createStringError("it holds no MLIR, no LLVM IR and no assembly");
  return Error::success();
}

std::vector<Input> readInputs(StringRef path,
                              const std::optional<Step> &given) {
  return Reader(path, given).read();
}

} // namespace mlirfuzz
