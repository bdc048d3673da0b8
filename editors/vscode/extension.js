const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("orcheck").get("path", "orcheck"), args: ["lsp"] };
  client = new LanguageClient("orcheck", server, { documentSelector: [{ scheme: "file", language: "orch" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();
