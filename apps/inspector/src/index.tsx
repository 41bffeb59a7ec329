/** The inspector: a page that watches, questions, rewinds and edits a world, as an ordinary client of its server. */
import { render } from "preact";
import "./shell/theme.css";
import { Page } from "./shell/page.js";
import { connect } from "./shell/session.js";

render(<Page />, document.body);
void connect();
