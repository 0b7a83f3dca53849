import { Component, type ReactNode } from "react";

interface Props {
  /** Such as "graph". */
  name: string;
  children: ReactNode;
}

/** Keeps a fault in one pane from taking down the others. */
export class Boundary extends Component<Props, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: String(error) };
  }

  override componentDidCatch(error: unknown): void {
    reportError(error);
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) {
      return this.props.children;
    }
    return (
      <div className="empty" role="alert">
        <strong>The {this.props.name} has stopped. Your work is safe.</strong>
        <code>{this.state.fault}</code>
        <button type="button" onClick={() => this.setState({ fault: undefined })}>
          Try again
        </button>
      </div>
    );
  }
}
