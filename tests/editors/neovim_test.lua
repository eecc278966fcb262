-- Types a fault into $SCRIPT, finds its diagnostic under the right word, takes its quick fix and sees that go.
-- Then checks that a setting arrives, and that a fault typed into $SCENE is found.

local PATIENCE_MILLISECONDS = 60000
local LINE = 5

local function type_keys(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "nx", false)
end

-- Each key is an edit, so the diagnostics of a half-typed word may come first.
local function wait_for_diagnostics(codes)
  local has_come = vim.wait(PATIENCE_MILLISECONDS, function()
    return vim.deep_equal(codes, vim.tbl_map(function(diagnostic)
      return diagnostic.code
    end, vim.diagnostic.get(0)))
  end, 5)
  assert(has_come, ("expected %s, got %s"):format(vim.inspect(codes), vim.inspect(vim.diagnostic.get(0))))
  return vim.diagnostic.get(0)
end

local function hover_at(line, character)
  local params = {
    textDocument = { uri = vim.uri_from_bufnr(0) },
    position = { line = line, character = character },
  }
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/hover", params, PATIENCE_MILLISECONDS))
  return reply.result.contents.value
end

local function run()
  vim.g.gdjls_command = { vim.env.GDJLS, "server" }
  vim.g.gdjls_settings = { onSave = "sometimes" }
  local message = ""
  vim.lsp.handlers["window/showMessage"] = function(_, params)
    message = params.message
  end
  dofile("editors/neovim/gdjls.lua")
  vim.cmd("edit " .. vim.fn.fnameescape(vim.env.SCRIPT))
  -- Once this is answered, what is typed reaches the server as edits and not as the opened text.
  assert(vim.wait(PATIENCE_MILLISECONDS, function()
    local _, client = next((vim.lsp.get_clients or vim.lsp.get_active_clients)())
    return client and client.initialized
  end, 5), "the server did not start")
  assert(hover_at(3, 15):find("Player extends Node", 1, true), "the hover does not describe the class")
  wait_for_diagnostics({})

  type_keys(LINE .. "G0fviprivate <Esc>")
  local diagnostic = wait_for_diagnostics({ "non-public-member" })[1]
  local marked = vim.fn.getline(diagnostic.lnum + 1):sub(diagnostic.col + 1, diagnostic.end_col)
  assert(diagnostic.lnum + 1 == LINE and marked == "mana", "misplaced: " .. vim.inspect(diagnostic))
  assert(diagnostic.source == "gdjls", vim.inspect(diagnostic))

  vim.ui.select = function(actions, _, choose)
    choose(actions[1])
  end
  vim.api.nvim_win_set_cursor(0, { LINE, diagnostic.col })
  vim.lsp.buf.code_action()
  wait_for_diagnostics({})
  assert(vim.fn.getline(LINE) == "    /* é😀 */ @Export var mana = 1", vim.fn.getline(LINE))

  assert(message:find("gdjls.onSave", 1, true), "the server did not get the bad setting")

  vim.cmd("hide edit " .. vim.fn.fnameescape(vim.env.SCENE))
  type_keys("Gomanna = 2<Esc>")
  wait_for_diagnostics({ "lost-value" })
end

local has_passed, failure = pcall(run)
if not has_passed then
  io.stderr:write(tostring(failure), "\n")
end
vim.cmd(has_passed and "qall!" or "cquit")
